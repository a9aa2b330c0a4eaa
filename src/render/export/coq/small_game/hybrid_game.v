(* The hybrid game: obstruct an active tile, or make passive two neighbouring tiles or four that
   form a square. *)
Definition moves : list move :=
  map (fun tile => Move tile tile true) (blocks 1 1) ++
  map (fun tiles => Move tiles tiles false) (blocks 2 1 ++ blocks 1 2 ++ blocks 2 2).
