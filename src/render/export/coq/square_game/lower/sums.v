(* Sums of integers over lists, and tests of their members. *)
Module Sums.
Local Open Scope Z_scope.

Definition only (b : bool) (x : Z) : Z := if b then x else 0.

Fixpoint sum {A} (f : A -> Z) (l : list A) : Z :=
  match l with [] => 0 | x :: l => f x + sum f l end.

Section Lists.
Context {A : Type}.
Implicit Types (f g : A -> Z) (test : A -> bool) (l : list A).

Lemma sum_app f l l' : sum f (l ++ l') = sum f l + sum f l'.
Proof. induction l; cbn; lia. Qed.

Lemma sum_le f g l : (forall x, In x l -> f x <= g x) -> sum f l <= sum g l.
Proof. induction l; cbn; intros H; [lia|]. apply Z.add_le_mono; auto. Qed.

Lemma sum_ext f g l : (forall x, In x l -> f x = g x) -> sum f l = sum g l.
Proof. induction l; cbn; intros H; [lia|]. f_equal; auto. Qed.

Lemma sum_add f g l : sum (fun x => f x + g x) l = sum f l + sum g l.
Proof. induction l; cbn; lia. Qed.

Lemma sum_const c l : sum (fun _ => c) l = c * Z.of_nat (length l).
Proof. induction l; cbn [sum length]; lia. Qed.

Lemma sum_zero f l : (forall x, In x l -> f x = 0) -> sum f l = 0.
Proof. intros H. now rewrite (sum_ext f (fun _ => 0)), sum_const. Qed.

Lemma sum_only b f l : sum (fun x => only b (f x)) l = only b (sum f l).
Proof. destruct b; [easy|now apply sum_zero]. Qed.

Lemma sum_permuted f l l' : Permutation l l' -> sum f l = sum f l'.
Proof. induction 1; cbn; lia. Qed.

Lemma sum_filter f test l : sum f (filter test l) = sum (fun x => only (test x) (f x)) l.
Proof. induction l as [|x l]; cbn; [|destruct (test x); cbn]; lia. Qed.

(* A sum without repeats is at most that over any list which holds its terms. *)
Lemma sum_support f l : (forall x, 0 <= f x) -> NoDup l ->
  forall l', (forall x, In x l -> f x = 0 \/ In x l') -> sum f l <= sum f l'.
Proof.
  intros Positive. induction 1 as [|a l New _ IH]; intros l' H; cbn.
  { rewrite <- (sum_zero (fun _ => 0) l'); auto using sum_le. }
  destruct (H a (in_eq _ _)) as [->|(before & behind & ->)%in_split]; [auto using in_cons|].
  enough (sum f l <= sum f (before ++ behind)) by (rewrite sum_app in *; cbn; lia).
  apply IH. intros x I. destruct (H x (in_cons _ _ _ I)) as [|J]; auto.
  rewrite in_app_iff in *. cbn in J. intuition congruence.
Qed.

Lemma sum_same_support f l l' : NoDup l -> NoDup l' ->
  (forall x, f x <> 0 -> In x l <-> In x l') -> sum f l = sum f l'.
Proof.
  assert (Terms : forall l, sum f l = sum f (filter (fun x => negb (f x =? 0)) l)).
  { intros k. rewrite sum_filter. apply sum_ext. intros x _. now destruct (Z.eqb_spec (f x) 0). }
  intros Once Once' Same. rewrite (Terms l), (Terms l').
  apply sum_permuted, NoDup_Permutation; auto using NoDup_filter. intros x. rewrite !filter_In.
  specialize (Same x). destruct (Z.eqb_spec (f x) 0); cbn; intuition discriminate.
Qed.

Lemma sum_update f g u l : NoDup l -> In u l -> (forall x, x <> u -> g x = f x) ->
  sum g l = sum f l + g u - f u.
Proof.
  intros Once (before & behind & ->)%in_split H. apply NoDup_remove_2 in Once.
  rewrite in_app_iff in Once. rewrite !sum_app. cbn.
  rewrite (sum_ext g f before), (sum_ext g f behind); [lia|intros; apply H; intuition congruence..].
Qed.

Lemma NoDup_app l l' : NoDup l -> NoDup l' -> (forall x, In x l -> In x l' -> False) ->
  NoDup (l ++ l').
Proof. induction 1; cbn; intros; auto. constructor; [rewrite in_app_iff; intros [|]|]; eauto. Qed.

Lemma filter_shorter test l x : In x l -> test x = false -> (length (filter test l) < length l)%nat.
Proof.
  assert (Short : forall l, (length (filter test l) <= length l)%nat).
  { intros k. induction k as [|y k]; cbn; [|destruct (test y); cbn]; lia. }
  intros (before & behind & ->)%in_split Fails. rewrite filter_app, !app_length. cbn. rewrite Fails.
  pose proof (Short before). pose proof (Short behind). lia.
Qed.

Lemma search test l : (exists x, In x l /\ test x = true) \/ (forall x, In x l -> test x = false).
Proof. destruct (find test l) eqn:E; [left; eauto using find_some|right; now apply find_none]. Qed.

(* Unlike [existsb] and [forallb], these stop at the answer when they are run. *)
Fixpoint any test l := match l with [] => false | x :: l => if test x then true else any test l end.
Fixpoint all test l := match l with [] => true | x :: l => if test x then all test l else false end.

Lemma any_iff test l : any test l = true <-> exists x, In x l /\ test x = true.
Proof. rewrite <- existsb_exists. induction l as [|x l]; cbn; [|destruct (test x)]; easy. Qed.

Lemma all_iff test l : all test l = true <-> forall x, In x l -> test x = true.
Proof. rewrite <- forallb_forall. induction l as [|x l]; cbn; [|destruct (test x)]; easy. Qed.

Lemma each {test l x} : all test l = true -> In x l -> test x = true.
Proof. rewrite all_iff. auto. Qed.

Fixpoint subsets l : list (list A) :=
  match l with [] => [[]] | x :: l => let rest := subsets l in map (cons x) rest ++ rest end.

Lemma in_subsets test l : In (filter test l) (subsets l).
Proof.
  induction l as [|x l]; cbn; auto. apply in_app_iff. destruct (test x); auto using in_map.
Qed.
End Lists.

Section Maps.
Context {A B : Type}.

Lemma sum_map (f : B -> Z) (g : A -> B) l : sum f (map g l) = sum (fun x => f (g x)) l.
Proof. induction l; cbn; lia. Qed.

Lemma sum_flat_map (f : B -> Z) (g : A -> list B) l :
  sum f (flat_map g l) = sum (fun x => sum f (g x)) l.
Proof. induction l; cbn; rewrite ?sum_app; lia. Qed.

Lemma sum_swap (f : A -> B -> Z) l l' :
  sum (fun x => sum (fun y => f x y) l') l = sum (fun y => sum (fun x => f x y) l) l'.
Proof. induction l; cbn; [now rewrite sum_zero|now rewrite sum_add, IHl]. Qed.

Lemma NoDup_map (g : A -> B) l :
  (forall x y, In x l -> In y l -> g x = g y -> x = y) -> NoDup l -> NoDup (map g l).
Proof.
  intros H Once. induction Once; cbn in *; constructor; [|auto].
  intros (y & E & I)%in_map_iff. apply H in E; auto. congruence.
Qed.

Lemma NoDup_map_filter (g : A -> B) test l : NoDup (map g l) -> NoDup (map g (filter test l)).
Proof.
  induction l as [|x l]; cbn; auto. intros [New Once]%NoDup_cons_iff. destruct (test x); cbn; auto.
  constructor; auto. contradict New. revert New. apply incl_map, incl_filter.
Qed.

Lemma NoDup_map_injective (g : A -> B) l x y :
  NoDup (map g l) -> In x l -> In y l -> g x = g y -> x = y.
Proof.
  induction l as [|z l IH]; cbn; [easy|]. intros [New Once]%NoDup_cons_iff [->|X] [->|Y] E; auto;
    destruct New; [rewrite E|rewrite <- E]; now apply in_map.
Qed.
End Maps.

Definition both := [true; false].

Lemma in_both b : In b both.
Proof. destruct b; cbn; auto. Qed.

End Sums.
