(* A cell is a place for the corner of a unit square, whose side is [steps] cells long. A square
   obstructs the corners of all that would overlap it. *)
Definition moves : list move :=
  let near (reach i j : nat) := (i <? j + reach)%nat && (j <? i + reach)%nat in
  let around reach x0 y0 :=
    cells_where width height (fun x y => near reach x0 x && near reach y0 y) in
  map (fun '(x, y) => Move (around 1%nat x y) (around steps x y) true)
    (list_prod (seq 0 width) (seq 0 height)).
