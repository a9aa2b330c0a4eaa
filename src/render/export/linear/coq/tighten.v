(* If a form is at most 0, no term can exceed its own least value by more than the form's least
   value leaves room for. That bounds each variable, and the bound of an integer is rounded. *)
Module Tightening.
Import Linear Facts Sums.

(* [m] is the least value of the whole form, by the bounds in [known]. *)
Definition by_term (known : facts) (m : Q) (narrowed : facts) (t : term) : facts :=
  let '(T c i) := t in
  match is_whole known i, limit known (is_positive c) i with
  | true, Some e =>
    if is_positive c then narrow false i (inject_Z (Qfloor (e - m / c))) narrowed
    else if negb (Qle_bool 0 c) then narrow true i (inject_Z (Qceiling (e - m / c))) narrowed
    else narrowed
  | _, _ => narrowed
  end.

Lemma room x known f c i e : true_at x known -> In (T c i) f ->
  limit known (is_positive c) i = Some e ->
  forall m, least known f = Some m -> m + c * (x i - e) <= value x f.
Proof.
  intros K I E. induction f as [|[d j] f IH]; [easy|]. cbn [least].
  destruct (limit known _ j) as [e'|] eqn:E', (least known f) as [rest|] eqn:R; intros m [= <-].
  rewrite Exact.add_eq, value_cons. destruct I as [[= -> ->]|I].
  - apply (least_ok _ _ _ K) in R. replace e' with e by congruence. lra.
  - specialize (IH I _ eq_refl). apply (least_term _ _ _ _ _ K) in E'. lra.
Qed.

Lemma by_term_ok x known f m narrowed t : true_at x known -> value x f <= 0 ->
  least known f = Some m -> In t f -> true_at x narrowed -> true_at x (by_term known m narrowed t).
Proof.
  intros K F M I N. destruct t as [c i]. unfold by_term.
  destruct (is_whole known i) eqn:W, (limit known (is_positive c) i) as [e|] eqn:E; try exact N.
  pose proof (room _ _ _ _ _ _ K I E _ M) as R. apply (wholes_hold _ _ K) in W as [z Z].
  unfold is_positive.
  destruct (negb (Qle_bool c 0)) eqn:C; [|clear C; destruct (negb _) eqn:C; [|exact N]];
    Exact.facts; assert (c * (m / c) == m) by (apply Qmult_div_r; lra);
    apply narrow_ok; try exact N; cbn [keeps]; rewrite Z, <- Zle_Qle; rewrite Z in R.
  - rewrite <- (Qfloor_Z z). apply Qfloor_resp_le. nra.
  - rewrite <- (Qceiling_Z z). apply Qceiling_resp_le. nra.
Qed.

(* What is known if the form is at most 0, or [None] if it cannot be. *)
Definition tightened (f : form) (known : facts) : option facts :=
  match least known f with
  | Some m => if is_positive m then None else Some (fold_left (by_term known m) f known)
  | None => Some known
  end.

Lemma tightened_ok x f known : true_at x known -> value x f <= 0 ->
  exists narrowed, tightened f known = Some narrowed /\ true_at x narrowed.
Proof.
  intros K F. unfold tightened, is_positive. destruct (least known f) as [m|] eqn:M; [|eauto].
  destruct (negb _) eqn:P; [apply (least_ok _ _ _ K) in M; Exact.facts; lra|].
  eexists. split; [reflexivity|].
  enough (H : forall g narrowed, incl g f -> true_at x narrowed ->
    true_at x (fold_left (by_term known m) g narrowed)) by (apply H; [apply incl_refl | exact K]).
  induction g as [|t g IH]; cbn [fold_left]; intros narrowed I N; [exact N|].
  apply incl_cons_inv in I as []. eauto using by_term_ok.
Qed.

Theorem tighten_sound uses rest vs known :
  match tightened (fst (added known uses)) known with
  | Some narrowed => refutes rest narrowed
  | None => true
  end = true -> ~ true_at (point vs) known.
Proof.
  intros H K. destruct (added _ _) as [f strict] eqn:A. apply (added_ok _ _ _ _ _ K) in A.
  destruct (tightened_ok _ f _ K) as [narrowed [E N]]; [destruct strict; cbn in A; lra|].
  cbn [fst] in H. rewrite E in H. exact (sound rest vs _ H N).
Qed.

Definition Tighten (uses : list use) (rest : refutation) : refutation :=
  Build_refutation _ (tighten_sound uses rest).

End Tightening.
Import Tightening (Tighten).
