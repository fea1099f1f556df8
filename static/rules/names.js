/** A typed name without the characters that the server refuses. */
export const cleanName = (name) => name.replace(/[\p{Cc}\p{Cs}\ufffe\uffff]/gu, " ").trim();

/** What two spellings of one name have in common. */
export const nameKey = (name) =>
  name
    .replace(/\p{Cf}/gu, "")
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .trim()
    .replace(/\s+/g, " ");
