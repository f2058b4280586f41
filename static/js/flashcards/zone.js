// Fills in the `zone` field of every form, which is how the server learns the student's time zone.

export const zone = Intl.DateTimeFormat().resolvedOptions().timeZone;

document.addEventListener("formdata", ({ formData }) => {
  if (formData.has("zone")) formData.set("zone", zone);
});
