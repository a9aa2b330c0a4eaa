(* A game that ends. The potential is the most that the rest of the play costs the holder. *)
Module Total.
Import Turn.
Section Game.
Variable rules : value -> node.
Variable who : player.

Definition answered (known : value -> option claim) (p : value) (c : claim) : bool :=
  let here := rules p in let has := nth 0 (snd c) 0 in
  let excess m := cost who (pays m) + potential known 0 (to m) - has in
  match moves here with
  | [] => Qle_bool (cost who (final here)) has
  | _ => forallb (fun draw => proper known draw && Qle_bool (weighted excess draw) 0)
           (challenges who here (fst c))
  end.

Definition check (rows : list (value * claim)) (start : value) (v : Q) : bool :=
  match Strategy.proved Keys.key Keys.same answered rows start with
  | Some c => Qle_bool (nth 0 (snd c) 0) (cost who v)
  | None => false
  end.

Theorem secured rows start v : check rows start v = true -> secures rules who start v.
Proof.
  unfold check. destruct (Strategy.proved _ _ _ _ _) as [c|] eqn:P; [|easy].
  intros V%Qle_bool_imp_le. revert v V. revert start c P.
  apply (Strategy.ends _ _ _
    (fun p c => forall v, nth 0 (snd c) 0 <= cost who v -> secures rules who p v)).
  intros known p c Known A v V. unfold answered in A.
  destruct (moves (rules p)) eqn:M.
  - apply at_the_end; [exact M|]. Exact.facts. destruct who; cbn [cost] in *; lra.
  - apply by_a_move; [now rewrite M|].
    apply (meets known who _ (fst c) (fun m => cost who (pays m) + potential known 0 (to m))
      (nth 0 (snd c) 0)); [|exact V|].
    + intros draw D%(Exact.each A). now Exact.facts.
    + intros n d rest K. unfold potential. rewrite K. intros R. apply (Known _ _ K).
      destruct who; cbn [cost] in *; lra.
Qed.

End Game.
End Total.
