(* What a mixed strategy guarantees against every pure reply, it does against every mixed one. *)
Module ZeroSum.

Fixpoint quick {A} (pure : list A) (odds : list Q) (f : A -> Q) : Q :=
  match pure, odds with
  | _ :: pure, (0%Z # _) :: odds => quick pure odds f
  | a :: pure, p :: odds => Exact.add (f a * p) (quick pure odds f)
  | _, _ => 0
  end.

Lemma quick_eq {A} (pure : list A) f : forall odds, quick pure odds f == mean pure odds f.
Proof.
  induction pure as [|a pure IH]; intros [|[[] d] odds]; cbn [quick mean];
    rewrite ?Exact.add_eq, ?IH; try reflexivity.
  assert (E : 0 # d == 0) by reflexivity. rewrite E. ring.
Qed.

Lemma mean_le {A} (pure : list A) f g : (forall a, In a pure -> f a <= g a) ->
  forall odds, Forall (fun p => 0 <= p) odds -> mean pure odds f <= mean pure odds g.
Proof.
  induction pure as [|a pure IH]; intros H odds [|p rest P R]; cbn [mean]; try lra.
  specialize (IH (fun a I => H a (or_intror I)) _ R). specialize (H a (or_introl eq_refl)). nra.
Qed.

Lemma mean_constant {A} (pure : list A) c :
  forall odds, mean pure odds (fun _ => c) == c * mean pure odds (fun _ => 1).
Proof. induction pure as [|a pure IH]; intros []; cbn [mean]; rewrite ?IH; ring. Qed.

Lemma mean_linear {A} (pure : list A) f p g : forall odds,
  mean pure odds (fun a => f a * p + g a) == mean pure odds f * p + mean pure odds g.
Proof. induction pure as [|a pure IH]; intros []; cbn [mean]; rewrite ?IH; ring. Qed.

Lemma mean_swap {A B} (xs : list A) (ys : list B) f q : forall p,
  mean xs p (fun a => mean ys q (f a)) == mean ys q (fun b => mean xs p (fun a => f a b)).
Proof.
  induction xs as [|a xs IH]; intros []; cbn [mean]; try (rewrite mean_constant; ring).
  now rewrite mean_linear, IH.
Qed.

Definition is_mixed {A} (pure : list A) (odds : list Q) : bool :=
  Nat.eqb (length odds) (length pure) && forallb (Qle_bool 0) odds
  && Qeq_bool (quick pure odds (fun _ => 1)) 1.

Lemma is_mixed_ok {A} (pure : list A) odds : is_mixed pure odds = true -> mixed pure odds.
Proof.
  intros [[L%Nat.eqb_eq P]%andb_prop S%Qeq_bool_eq]%andb_prop. rewrite quick_eq in S.
  repeat split; trivial. apply Forall_forall. intros p I. apply Qle_bool_imp_le, (Exact.each P I).
Qed.

Theorem at_least {A B} (xs : list A) (ys : list B) payoff p v :
  is_mixed xs p && forallb (fun b => Qle_bool v (quick xs p (fun a => payoff a b))) ys = true ->
  mixed xs p /\ forall q, mixed ys q -> v <= mean xs p (fun a => mean ys q (payoff a)).
Proof.
  intros [M%is_mixed_ok H]%andb_prop. split; [exact M|]. intros q (_ & P & S).
  rewrite mean_swap. apply Qle_trans with (mean ys q (fun _ => v)).
  - rewrite mean_constant, S. lra.
  - apply mean_le; [|exact P]. intros b I. rewrite <- quick_eq.
    apply Qle_bool_imp_le, (Exact.each H I).
Qed.

Theorem at_most {A B} (xs : list A) (ys : list B) payoff q v :
  is_mixed ys q && forallb (fun a => Qle_bool (quick ys q (payoff a)) v) xs = true ->
  mixed ys q /\ forall p, mixed xs p -> mean xs p (fun a => mean ys q (payoff a)) <= v.
Proof.
  intros [M%is_mixed_ok H]%andb_prop. split; [exact M|]. intros p (_ & P & S).
  apply Qle_trans with (mean xs p (fun _ => v)).
  - apply mean_le; [|exact P]. intros a I. rewrite <- quick_eq.
    apply Qle_bool_imp_le, (Exact.each H I).
  - rewrite mean_constant, S. lra.
Qed.

End ZeroSum.
