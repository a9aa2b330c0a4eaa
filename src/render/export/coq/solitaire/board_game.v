(* At the end the [filled] holes hold a peg, those that are [free] may, and no other does. *)
Definition solvable (holes start filled free : list cell) : Prop :=
  exists pegs, leads_to (fun c => In c holes) start pegs /\
    incl filled pegs /\ incl pegs (filled ++ free).
