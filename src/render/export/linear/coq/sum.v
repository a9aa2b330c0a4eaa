(* Multiples of rows that add up to something false, within the variables' bounds, refute them. *)
Module Sums.
Import Linear Facts.

(* [Use k y] is y times fact k: y is positive for a lower bound, and negative for an upper one. *)
Inductive use := Use (k : positive) (y : Z).

(* A table of coefficients is a linear form. *)
Fixpoint total (x : positive -> Q) (t : table Q) : Q :=
  match t with
  | Empty => 0
  | Node l v r => total (fun i => x (xO i)) l + v * x xH + total (fun i => x (xI i)) r
  end.

Lemma total_update c i : forall x t, total x (update 0 (Exact.add c) i t) == total x t + c * x i.
Proof.
  induction i as [i IH|i IH|]; intros x []; cbn [update total];
    rewrite ?IH, ?Exact.add_eq; cbn [total]; ring.
Qed.

Fixpoint add (y : Q) (f : form) (t : table Q) : table Q :=
  match f with [] => t | T c i :: f => add y f (update 0 (Exact.add (c * y)) i t) end.

Lemma total_add x y f : forall t, total x (add y f t) == total x t + y * value x f.
Proof.
  induction f as [|[c i] f IH]; intros t; cbn [add]; [cbn [value]; ring|].
  rewrite IH, total_update, value_cons. ring.
Qed.

Fixpoint terms (name : positive -> positive) (t : table Q) (rest : form) : form :=
  match t with
  | Empty => rest
  | Node l v r =>
    let rest := terms (fun i => name (xO i)) l (terms (fun i => name (xI i)) r rest) in
    if Qeq_bool v 0 then rest else T v (name xH) :: rest
  end.

Lemma value_terms x t : forall name rest,
  value x (terms name t rest) == total (fun i => x (name i)) t + value x rest.
Proof.
  induction t as [|l L v r R]; intros name rest; cbn [terms total]; [ring|].
  destruct (Qeq_bool v 0) eqn:V; Exact.facts; rewrite ?value_cons, L, R, ?V; ring.
Qed.

Definition less (strict : bool) : Q -> Q -> Prop := if strict then Qlt else Qle.

(* The form that a row makes zero or of the sign of y, and whether it cannot be zero. *)
Definition slack (r : row) (y : Q) : option (form * bool) :=
  let given (sign : bool) f c strict := if sign then Some (T (- c) 1 :: f, strict) else None in
  match r with
  | AtMost f c => given (Qle_bool y 0) f c false
  | AtLeast f c => given (Qle_bool 0 y) f c false
  | Equals f c => given true f c false
  | Below f c => given (negb (Qle_bool 0 y)) f c true
  | Above f c => given (negb (Qle_bool y 0)) f c true
  | _ => None
  end.

Lemma slack_sign vs r y f strict :
  meets (point vs) r -> slack r y = Some (f, strict) -> less strict 0 (y * value (point vs) f).
Proof.
  destruct r; cbn [meets slack]; try destruct (negb _) eqn:Y; try destruct (Qle_bool _ _) eqn:Y;
    try discriminate; rewrite written_eq, number_eq; intros H [= <- <-]; Exact.facts;
    cbn [less]; rewrite value_cons; change (point vs 1) with 1; nra.
Qed.

(* The form t is at most 0, or below 0 if [strict], and stays so as the rows are taken from it. *)
Fixpoint taken (known : facts) (uses : list use) (t : table Q) (strict : bool) : form * bool :=
  match uses with
  | [] => (terms (fun i => i) t [], strict)
  | Use k y :: uses =>
    match slack (fact known k) (inject_Z y) with
    | Some (f, s) => taken known uses (add (- inject_Z y) f t) (s || strict)
    | None => ([], false)
    end
  end.

Definition added (known : facts) (uses : list use) : form * bool := taken known uses Empty false.

Lemma added_ok vs known uses f strict : true_at (point vs) known ->
  added known uses = (f, strict) -> less strict (value (point vs) f) 0.
Proof.
  intros K. unfold added. assert (L : less false (total (point vs) Empty) 0) by easy. revert L.
  generalize (@Empty Q), false. induction uses as [|[k y] uses IH]; cbn [taken]; intros t was L.
  - intros [= <- <-]. destruct was; cbn [less] in *; now rewrite value_terms, Qplus_0_r.
  - destruct (slack _ _) as [[g s]|] eqn:S; [|now intros [= <- <-]].
    apply (slack_sign vs) in S; [|apply K]. apply IH.
    destruct s, was; cbn [less orb] in *; rewrite total_add; lra.
Qed.

(* The least value of a form within the variables' bounds. *)
Fixpoint least (known : facts) (f : form) : option Q :=
  match f with
  | [] => Some 0
  | T c i :: f =>
    match limit known (is_positive c) i, least known f with
    | Some e, Some rest => Some (Exact.add (c * e) rest)
    | _, _ => None
    end
  end.

Lemma least_term x known c i e :
  true_at x known -> limit known (is_positive c) i = Some e -> c * e <= c * x i.
Proof.
  intros K E%(limits_hold _ _ K). unfold is_positive in E.
  destruct (Qlt_le_dec 0 c) as [C|C], (Qle_bool c 0) eqn:B; cbn in E; Exact.facts; try nra.
  apply Qle_bool_iff in C. congruence.
Qed.

Lemma least_ok x known f : true_at x known -> forall m, least known f = Some m -> m <= value x f.
Proof.
  intros K. induction f as [|[c i] f IH]; cbn [least]; [now intros m [= <-]|].
  destruct (limit _ _ _) as [e|] eqn:E, (least known f); intros m [= <-].
  apply (least_term _ _ _ _ _ K) in E. specialize (IH _ eq_refl).
  rewrite Exact.add_eq, value_cons. lra.
Qed.

Definition absurd (uses : list use) (known : facts) : bool :=
  let (f, strict) := added known uses in
  crossed known ||
  match least known f with
  | Some m => if strict then Qle_bool 0 m else negb (Qle_bool m 0)
  | None => false
  end.

Theorem sum_sound uses vs known : absurd uses known = true -> ~ true_at (point vs) known.
Proof.
  unfold absurd. intros H K. rewrite (not_crossed _ _ K) in H.
  destruct (added _ _) as [f strict] eqn:A, (least known f) as [m|] eqn:M; [|discriminate].
  apply (added_ok _ _ _ _ _ K) in A. apply (least_ok _ _ _ K) in M.
  destruct strict; cbn [less orb] in *; Exact.facts; lra.
Qed.

Definition SumOf (uses : list use) : refutation := Build_refutation _ (sum_sound uses).

End Sums.
Import Sums (use(..), SumOf).
