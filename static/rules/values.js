export const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

/** 0, 1, … up to and with `last`. */
export const upTo = (last) => Array.from({ length: Math.max(last + 1, 0) }, (_, count) => count);

export const bySeat = (seats, value) =>
  Object.fromEntries(seats.map((seat) => [seat, value(seat)]));

export const same = (one, other) => one === other || JSON.stringify(one) === JSON.stringify(other);
