// Hides the table rows that do not contain the text in the filter box.
$("#filter").on("input", (event) => {
  const text = event.target.value.toLowerCase();
  $("tr").each((_, row) => $(row).toggle(row.textContent.toLowerCase().includes(text)));
});
