# Python, Pango and Rollwright, with no system package. See the README.
name: rollwright
channels:
  - conda-forge
  - nodefaults # Anaconda's own Pango lacks a part that WeasyPrint needs
dependencies:
  - python=3.12
  - pango
  - harfbuzz # with the subsetter, without which a PDF takes twice as long
  - pip
  - pip:
      - -r requirements.txt
      - .
