(* A strategy with no opponent is a list of jumps. *)
Module Replay.
Import Cells.

Fixpoint replay (is_hole : cell -> bool) (jumps : list (cell * direction)) (men : list cell) :=
  match jumps with
  | [] => Some men
  | (from, d) :: jumps =>
    let to := next d (next d from) in
    match without [from; next d from] men with
    | Some others =>
      if is_hole to && negb (has others to) then replay is_hole jumps (to :: others) else None
    | None => None
    end
  end.

Definition check is_hole jumps men (is_goal : list cell -> bool) : bool :=
  match replay is_hole jumps men with Some last => is_goal last | None => false end.

Theorem leads (hole : cell -> Prop) is_hole jumps men is_goal :
  (forall c, is_hole c = true -> hole c) -> check is_hole jumps men is_goal = true ->
  exists last, leads_to hole men last /\ is_goal last = true.
Proof.
  intros Hole. unfold check. revert men.
  induction jumps as [|[from d] jumps IH]; intros men; cbn [replay].
  - exists men. now split; [constructor|].
  - destruct (without _ men) as [others|] eqn:W; [apply without_spec in W|easy].
    destruct (is_hole _) eqn:H, (has_spec others (next d (next d from))); try easy.
    intros (last & L & G)%IH. exists last. split; [|exact G].
    econstructor; [apply (Jump _ _ from d others W); auto | exact L].
Qed.

End Replay.
