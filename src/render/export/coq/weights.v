(* The weights of Erdős and Selfridge, and of Beck, on any board. A set weighs r^-u if Maker lacks
   u of its cells, and 0 once Breaker has one. *)
Module Weights.
Local Open Scope Q_scope.
Section Board.
Context {cell : Type}.
Variable has : list cell -> cell -> bool.
Hypothesis has_spec : forall l x, reflect (In x l) (has l x).
Hypothesis same : forall x y : cell, {x = y} + {x <> y}.

Fixpoint distinct (A : list cell) : bool :=
  match A with [] => true | x :: A => negb (has A x) && distinct A end.

Lemma all_distinct family : forallb distinct family = true -> forall A, In A family -> NoDup A.
Proof.
  intros H A D%(Exact.each H). induction A as [|x A IH]; [constructor|]. cbn in D.
  destruct (has_spec A x); [easy|constructor; auto].
Qed.

Variable r : Q.
Hypothesis R : 1 <= r.

Definition factor (maker breaker : list cell) (x : cell) : Q :=
  if has breaker x then 0 else if has maker x then 1 else / r.

Fixpoint weight (maker breaker A : list cell) : Q :=
  match A with [] => 1 | x :: A => factor maker breaker x * weight maker breaker A end.

Fixpoint sum (maker breaker : list cell) (family : list (list cell)) : Q :=
  match family with
  | [] => 0
  | A :: family => Exact.add (weight maker breaker A) (sum maker breaker family)
  end.

Definition through (x : cell) := filter (fun A => has A x).

Lemma weight_sign maker breaker A : 0 <= weight maker breaker A.
Proof.
  assert (0 <= / r) by (apply Qinv_le_0_compat; lra).
  induction A as [|x A IH]; cbn; [lra|]. unfold factor. repeat destruct (has _ _); nra.
Qed.

Lemma sum_part maker breaker test family :
  0 <= sum maker breaker (filter test family) <= sum maker breaker family.
Proof.
  induction family as [|A family IH]; cbn [sum filter]; [lra|].
  pose proof (weight_sign maker breaker A).
  destruct (test A); cbn [sum]; rewrite ?Exact.add_eq; lra.
Qed.

Lemma has_cons x l y : has (x :: l) y = if same x y then true else has l y.
Proof. destruct (has_spec (x :: l) y) as [[]|N], (same x y), (has_spec l y); cbn in *; tauto. Qed.

(* A move from one position to another that multiplies the factor of [x] by [k]. *)
Definition scales (m b m' b' : list cell) (x : cell) (k : Q) : Prop :=
  forall y, factor m' b' y == (if same y x then k else 1) * factor m b y.

Lemma maker_scales m b x : ~ In x m -> scales m b (x :: m) b x r.
Proof.
  intros New y. unfold factor. rewrite has_cons.
  destruct (same x y), (same y x), (has_spec m y), (has b y); subst; try tauto; field; lra.
Qed.

Lemma breaker_scales m b x : scales m b m (x :: b) x 0.
Proof.
  intros y. unfold factor. rewrite has_cons.
  destruct (same x y), (same y x); subst; try tauto; ring.
Qed.

Lemma sum_scaled m b m' b' x k family :
  scales m b m' b' x k -> (forall A, In A family -> NoDup A) ->
  sum m' b' family == sum m b family + (k - 1) * sum m b (through x family).
Proof.
  intros Scales. assert (One : forall A, NoDup A ->
    weight m' b' A == (if has A x then k else 1) * weight m b A).
  { induction 1 as [|y A New _ IH]; cbn [weight]; [now destruct (has_spec [] x)|].
    rewrite IH, (Scales y), has_cons. destruct (same y x), (has_spec A x); subst; try tauto; ring. }
  induction family as [|A family IH]; intros D; cbn [sum through filter]; [ring|].
  fold (through x family). rewrite !Exact.add_eq, IH, One by auto using in_eq, in_cons.
  destruct (has A x); cbn [sum]; rewrite ?Exact.add_eq; ring.
Qed.

Variable cells : list cell.
Variable sets : list (list cell).
Hypothesis Distinct : forall A, In A sets -> NoDup A.

Lemma distinct_through y A : In A (through y sets) -> NoDup A.
Proof. intros [I _]%filter_In. auto. Qed.

Definition open (maker breaker : list cell) (x : cell) : Prop :=
  In x cells /\ ~ In x maker /\ ~ In x breaker.

(* With [c] times the heaviest free cell added, the sets still weigh less than 1. *)
Definition safe (maker breaker : list cell) (c : Q) : Prop :=
  exists w, 0 <= w /\ sum maker breaker sets + c * w < 1 /\
    forall x, open maker breaker x -> sum maker breaker (through x sets) <= w.

Lemma safe_less m b c d : d <= c -> safe m b c -> safe m b d.
Proof. intros L (w & W & S & F). exists w. repeat split; trivial. nra. Qed.

Lemma safe_maker m b c x : safe m b (r - 1 + r * c) -> open m b x -> safe (x :: m) b c.
Proof.
  intros (w & W & S & F) X. pose proof (maker_scales m b x (proj1 (proj2 X))) as Scales.
  exists (r * w). repeat split; [nra| |].
  - rewrite (sum_scaled _ _ _ _ _ _ _ Scales Distinct). apply F in X. nra.
  - intros y Y. lapply (F y); [|unfold open in *; cbn in Y; tauto].
    rewrite (sum_scaled _ _ _ _ _ _ _ Scales (distinct_through y)).
    pose proof (sum_part m b (fun A => has A x) (through y sets)) as P. fold (through x) in P. nra.
Qed.

(* A cell of Breaker's makes nothing heavier. *)
Lemma lighter m b x y : sum m (x :: b) (through y sets) <= sum m b (through y sets).
Proof.
  rewrite (sum_scaled _ _ _ _ _ _ _ (breaker_scales m b x) (distinct_through y)).
  pose proof (sum_part m b (fun A => has A x) (through y sets)) as P. fold (through x) in P. lra.
Qed.

Lemma open_or_full m b (f : cell -> Q) :
  (forall x, ~ open m b x) \/ exists y, open m b y /\ forall x, open m b x -> f x <= f y.
Proof.
  unfold open. induction cells as [|a l IH]; [now left|]. cbn [In].
  assert ((~ In a m /\ ~ In a b) \/ ~ (~ In a m /\ ~ In a b)) as [Free|Taken]
    by (destruct (has_spec m a), (has_spec b a); tauto); destruct IH as [Full|(y & Y & Most)].
  - right. exists a. split; [auto|]. intros x [[<-|X] F]; [lra|now destruct (Full x)].
  - right. destruct (Qlt_le_dec (f y) (f a)); [exists a|exists y]; (split; [tauto|]);
      intros x [[<-|X] F]; try specialize (Most x (conj X F)); lra.
  - left. intros x [[<-|X] F]; [easy|now destruct (Full x)].
  - right. exists y. split; [tauto|]. intros x [[<-|X] F]; [easy|auto].
Qed.

Lemma safe_breaker m b c x : 0 <= c -> open m b x -> safe m b c ->
  exists y, open m b y /\ safe m (y :: b) (c + 1).
Proof.
  intros C X (w & W & S & F).
  destruct (open_or_full m b (fun y => sum m b (through y sets))) as [Full|(y & Y & Most)];
    [now apply Full in X|].
  exists y. split; [exact Y|]. exists (sum m b (through y sets)). repeat split; [apply sum_part| |].
  - rewrite (sum_scaled _ _ _ _ _ _ _ (breaker_scales m b y) Distinct). apply F in Y. nra.
  - intros z Z. eapply Qle_trans; [apply lighter|]. apply Most.
    unfold open in *. cbn in Z. tauto.
Qed.

Lemma safe_unmade m b c : 0 <= c -> safe m b c -> (forall x, In x m -> ~ In x b) ->
  forall A, In A sets -> ~ incl A m.
Proof.
  intros C (w & W & S & _) Apart A I M. enough (1 <= sum m b sets) by nra.
  assert (E : weight m b A == 1).
  { clear I. induction A as [|x A IH]; [reflexivity|]. apply incl_cons_inv in M as [X M%IH].
    cbn. rewrite M. unfold factor. specialize (Apart x X).
    now destruct (has_spec b x), (has_spec m x). }
  clear Distinct S. induction sets as [|B family IH]; [destruct I|]. cbn [sum].
  rewrite Exact.add_eq.
  pose proof (weight_sign m b B). pose proof (sum_part m b (fun _ => true) family).
  destruct I as [->|I%IH]; lra.
Qed.

End Board.
End Weights.
