(* One turn of a strategy. *)
Module Turn.

Definition claim := (nat * list Q)%type.

Definition potential (known : value -> option claim) (column : nat) (p : value) : Q :=
  match known p with Some c => nth column (snd c) 0 | None => 0 end.

(* What an amount costs the holder. *)
Definition cost (who : player) (amount : Q) : Q :=
  match who with Max => - amount | _ => amount end.

Definition same : forall p q : player, {p = q} + {p <> q}.
Proof. decide equality. Defined.

(* What the holder must be ready for. Each challenge is a draw among some moves. *)
Definition challenges (who : player) (here : node) (choice : nat) : list (list move) :=
  if same (mover here) Chance then [moves here]
  else if same (mover here) who then [firstn 1 (skipn choice (moves here))]
  else map (fun m => [m]) (moves here).

Definition proper (known : value -> option claim) (draw : list move) : bool :=
  match draw with [] => false | _ => true end &&
  forallb (fun m => negb (Qle_bool (weight m) 0) && if known (to m) then true else false) draw.

Lemma proper_draw known draw : proper known draw = true ->
  draw <> [] /\ forall m, In m draw -> 0 < weight m /\ exists c, known (to m) = Some c.
Proof.
  intros [E H]%andb_prop. split; [now destruct draw|]. intros m M%(Exact.each H). Exact.facts.
  destruct (known (to m)); [eauto|easy].
Qed.

Lemma weighted_linear h a f b g l : (forall m, h m == a * f m + b * g m) ->
  weighted h l == a * weighted f l + b * weighted g l.
Proof.
  intros H. unfold weighted. induction l as [|m l IH]; cbn [fold_right]; [|rewrite IH, H]; ring.
Qed.

Lemma weighted_positive l :
  l <> [] -> (forall m, In m l -> 0 < weight m) -> 0 < weighted (fun _ => 1) l.
Proof.
  unfold weighted. induction l as [|m l IH]; [easy|]. intros _ H. cbn [fold_right].
  pose proof (H m (in_eq _ _)). destruct l as [|n l]; [cbn; lra|].
  specialize (IH ltac:(easy) (fun k K => H k (in_cons _ _ _ K))). lra.
Qed.

(* If each move has a [need], and no challenge needs more on average than the holder has, then he
   can meet the need of the move that is made. *)
Lemma meets known who here choice (need : move -> Q) has amount (next : move -> Q -> Prop) :
  (forall draw, In draw (challenges who here choice) ->
     proper known draw = true /\ weighted (fun m => need m - has) draw <= 0) ->
  has <= cost who amount ->
  (forall m c rest, known (to m) = Some c -> need m <= cost who rest -> next m rest) ->
  forces who here amount next.
Proof.
  intros Draws Has Next. unfold challenges in Draws.
  assert (Single : forall m, proper known [m] = true /\ weighted (fun m => need m - has) [m] <= 0
    -> next m amount).
  { intros m [[_ P]%proper_draw W]. destruct (P m (in_eq _ _)) as (Pos & c & K).
    apply (Next m c _ K). cbn in W. nra. }
  destruct (same (mover here) Chance) as [C|C]; [|destruct (same (mover here) who) as [O|O]].
  - destruct (Draws _ (in_eq _ _)) as [[E P]%proper_draw W].
    pose proof (weighted_positive _ E (fun m M => proj1 (P m M))) as Pos.
    set (excess := weighted (fun m => need m - has) (moves here)) in *.
    set (all := weighted (fun _ => 1) (moves here)) in *.
    assert (Mean : excess / all <= 0) by (apply Qle_shift_div_r; lra).
    apply chance_move with (fun m => amount + cost who (need m - has - excess / all)); trivial.
    + rewrite (weighted_linear _ (cost who 1) (fun m => need m - has)
        (cost who (- (excess / all))) (fun _ => 1)) by (intros m; destruct who; cbn [cost]; ring).
      fold excess all. destruct who; cbn [cost]; field; lra.
    + intros m (W' & c & K)%P. split; [exact W'|]. apply (Next m c _ K).
      destruct who; cbn [cost] in *; lra.
  - specialize (Draws _ (in_eq _ _)). destruct (skipn choice (moves here)) as [|m l] eqn:S; [easy|].
    apply own_move with m; auto. rewrite <- (firstn_skipn choice), S. apply in_elt.
  - apply any_move; trivial. intros m M. apply Single, Draws, (in_map (fun m => [m])), M.
Qed.

End Turn.
