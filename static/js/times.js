// The server writes times in UTC. This puts them in the reader's own zone and style.

function showTimes() {
  for (const time of document.querySelectorAll("time")) {
    const format = { dateStyle: "medium", timeStyle: "short" };
    time.textContent = new Date(time.dateTime).toLocaleString([], format);
  }
}

showTimes();
