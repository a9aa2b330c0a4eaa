(* Kayles: take a free tile, two neighbouring ones, or four that form a square. *)
Definition moves : list move :=
  map (fun tiles => Move tiles tiles true) (blocks 1 1 ++ blocks 2 1 ++ blocks 1 2 ++ blocks 2 2).
