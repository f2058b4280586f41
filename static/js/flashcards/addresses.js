// The addresses that rounds use. Every page has them, since every page sends waiting grades.

export const addresses = JSON.parse(document.querySelector("meta[name=rounds]").content);
