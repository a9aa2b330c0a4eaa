Module Solved.
Import Cells.

Theorem by_jumps holes start filled free jumps :
  Replay.check (has holes) jumps start
    (fun pegs => forallb (has pegs) filled && forallb (has (filled ++ free)) pegs) = true ->
  solvable holes start filled free.
Proof.
  intros (pegs & L & [F%has_all A%has_all]%andb_prop)%(Replay.leads _ _ _ _ _ (has_yes holes)).
  now exists pegs.
Qed.

End Solved.
