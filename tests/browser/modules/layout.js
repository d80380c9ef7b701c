// A small game to test with: a stock, a waste, a foundation and two columns.

const place = (id, label, role, column, row, more) => ({
  id,
  label,
  role,
  column,
  row,
  fan: "none",
  shown: null,
  mark: "",
  tap: null,
  or_to: null,
  closes_at: null,
  ...more,
});

export const layout = {
  columns: 4,
  rows: 2,
  areas: [],
  narrow: null,
  piles: [
    place("stock", "Stock", "stock", 0, 0, { tap: "draw" }),
    place("waste", "Waste", "waste", 1, 0),
    place("f1", "Foundation 1", "foundation", 3, 0),
    place("t1", "Column 1", "tableau", 0, 1, { fan: "down" }),
    place("t2", "Column 2", "tableau", 1, 1, { fan: "down" }),
  ],
};

export const piles = {
  stock: ["??", "??"],
  waste: ["AH"],
  f1: [],
  t1: ["??", "9S", "8H"],
  t2: ["TD"],
};
