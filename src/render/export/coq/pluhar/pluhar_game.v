Definition shifted (offset : cell) : list cell -> list cell :=
  map (fun c => (fst c + fst offset, snd c + snd offset)).

Definition has_translate (shapes : list (list cell)) (maker : list cell) : Prop :=
  exists shape offset, In shape shapes /\ incl (shifted offset shape) maker.
