// The server learns the student's time zone from whatever they save.

export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("zone")) formData.set("zone", zone);
});
