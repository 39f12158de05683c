"""The web application: storage, access, forms, pages and print."""
