(* A game for a goal. Max's rows come in an order in which each leads to earlier ones. *)
Module Reach.
Section Game.
Variable rules : value -> node.

Definition claim := (nat * list Q)%type.

Definition is_known (known : value -> option claim) (m : move) : bool :=
  if known (to m) then true else false.

Definition chosen (known : value -> option claim) (here : node) (c : claim) : bool :=
  match nth_error (moves here) (fst c) with Some m => is_known known m | None => false end.

Definition advances (known : value -> option claim) (p : value) (c : claim) : bool :=
  let here := rules p in
  goal here ||
  match mover here, moves here with
  | Max, _ => chosen known here c
  | Min, _ :: _ => forallb (is_known known) (moves here)
  | _, _ => false
  end.

Theorem max_wins rows start :
  (if Strategy.proved Keys.key Keys.same advances rows start then true else false) = true ->
  reaches rules start.
Proof.
  destruct (Strategy.proved _ _ _ _ _) as [c|] eqn:P; [intros _|easy]. revert start c P.
  apply (Strategy.ends _ _ _ (fun p _ => reaches rules p)). intros known p c Known.
  assert (K : forall m, is_known known m = true -> reaches rules (to m)).
  { unfold is_known. intros m. destruct (known (to m)) eqn:K; [eauto|easy]. }
  intros [G|A]%orb_prop; [now apply at_a_goal|]. destruct (mover (rules p)) eqn:W; [| |easy].
  - apply min_moves; [exact W|destruct (moves (rules p)); try easy..].
    intros n N. apply K, (Exact.each A N).
  - unfold chosen in A. destruct (nth_error _ _) as [m|] eqn:M; [|easy].
    apply max_moves with m; eauto using nth_error_In.
Qed.

Definition avoids (known : value -> option claim) (p : value) (c : claim) : bool :=
  let here := rules p in
  negb (goal here) &&
  match mover here, moves here with
  | Min, _ :: _ => chosen known here c
  | _, _ => forallb (is_known known) (moves here)
  end.

Theorem min_wins rows start :
  Strategy.closed Keys.key Keys.same avoids rows &&
  (if Strategy.listed Keys.key Keys.same rows start then true else false) = true ->
  ~ reaches rules start.
Proof.
  intros [Stays%Strategy.stays S]%andb_prop R.
  set (known := Strategy.listed Keys.key Keys.same rows) in *.
  induction R as [p G|p m W M _ IH|p W E _ IH];
    (destruct (known p) as [c|] eqn:K; [|easy]); apply Stays, andb_prop in K as [N A].
  - now rewrite G in N.
  - rewrite W in A. apply IH, (Exact.each A M).
  - rewrite W in A. unfold chosen in A. destruct (moves (rules p)); [easy|].
    destruct (nth_error _ _) as [n|] eqn:M; [|easy]. apply (IH n); eauto using nth_error_In.
Qed.

End Game.
End Reach.
