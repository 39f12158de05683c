// Previews a slider. The server works out every figure; the slider only chooses a value.

let previewing;
document.addEventListener("input", ({ target }) => {
  const slider = byId("slider");
  const field = slider && byId(slider.dataset.for);
  if (target === slider) {
    field.value = slider.ariaValueText = slider.dataset.stops.split(" ")[slider.value];
    noteDraft(field);
    noteDraft(slider, field.name);
  } else if (target !== field) {
    return;
  }
  clearTimeout(previewing);
  previewing = setTimeout(() => {
    const address = `${location.pathname}?${new URLSearchParams({ length: field.value })}`;
    htmx.ajax("GET", address, { source: document.body, target: "#preview", select: "#preview" });
  }, 30);
});
