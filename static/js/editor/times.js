// The server writes times in UTC; only the browser knows the reader's zone.
for (const time of document.querySelectorAll("time")) {
  const style = { dateStyle: "medium", timeStyle: "medium" };
  time.textContent = new Date(time.dateTime).toLocaleString([], style);
}
