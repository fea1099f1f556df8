/** What two spellings of one name have in common. */
export const nameKey = (name) =>
  name
    .replace(/\p{Cf}/gu, "")
    .normalize("NFKC")
    .toUpperCase()
    .toLowerCase()
    .trim()
    .replace(/\s+/g, " ");
