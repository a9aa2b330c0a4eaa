(* The start weighs less than any position that the target allows. *)
Module Unsolvable.
Import Cells Pagoda.

Definition check (holes start filled free : list cell) (p : cell -> Z) : bool :=
  let passes c d := negb (has holes (next d c) && has holes (next d (next d c))) || sinks p c d in
  let lightest := weight (gain p) filled - weight (gain (fun c => - p c)) (filled ++ free) in
  forallb (fun c => forallb (passes c) directions) holes && forallb (has holes) start &&
  distinct start && distinct filled && (weight p start <? lightest).

Theorem by_pagoda holes start filled free p :
  check holes start filled free p = true -> ~ solvable holes start filled free.
Proof.
  intros [[[[P Holes%has_all]%andb_prop S%distinct_spec]%andb_prop F%distinct_spec]%andb_prop
    Gap%Z.ltb_lt]%andb_prop (pegs & L & Filled & Allowed).
  apply (never_heavier _ p) in L as [D W]; [| |now apply Forall_forall|exact S].
  - assert (Twice : forall q l, weight (gain (gain q)) l = weight (gain q) l).
    { induction l as [|c l IH]; cbn; [|rewrite IH; unfold gain]; lia. }
    assert (Parts : weight p pegs = weight (gain p) pegs - weight (gain (fun c => - p c)) pegs).
    { clear. induction pegs as [|c l IH]; cbn; [|rewrite IH; unfold gain]; lia. }
    pose proof (within (gain p) filled F pegs (fun c C _ => Filled c C)).
    pose proof (within (gain (fun c => - p c)) pegs D _ (fun c C _ => Allowed c C)).
    rewrite Twice in *. lia.
  - intros c d C%(Exact.each P)%(any_direction _ d) Over To. apply Z.leb_le. cbn beta in C.
    now destruct (has_spec holes (next d c)), (has_spec holes (next d (next d c))).
Qed.

End Unsolvable.
