(* The components that the destructor keeps, with their potentials and heats. A label only bounds
   from above what a component takes, so he never has to find its true capacity. *)
Module Components.
Import Squares Capacity Replies.

Inductive label := Cold (moves : nat) | Cluster | Cradle5 | Cradle6.
Definition component := (label * region)%type.

(* The label after a move in the component. *)
Definition lowered (l : label) : label :=
  match l with
  | Cold k => Cold (k - 1) | Cluster => Cold 2 | Cradle5 => Cold 4 | Cradle6 => Cradle5
  end.

(* A potential and a heat for a target that no square meets, and for each label that is not cold. *)
Record table := {
  cradles : bool; intact : Q * Q; cluster : Q * Q; cradle5 : Q * Q; cradle6 : Q * Q }.

Section Table.
Variable tab : table.

Definition entry (l : label) : Q * Q :=
  match l with
  | Cold k => (whole k, 0)
  | Cluster => cluster tab | Cradle5 => cradle5 tab | Cradle6 => cradle6 tab
  end.
Definition potential l := fst (entry l).
Definition heat l := snd (entry l).

(* What the components that a move makes of k intact targets may be worth. *)
Definition allowance (k : Q) : Q := k * fst (intact tab) + snd (intact tab) - 1.

(* What two adjacent targets become. *)
Definition pair_potential : Q := if cradles tab then potential Cradle6 else 2 * potential Cluster.

(* By how much two diagonal targets exceed their allowance. An older component pays for it. *)
Definition excess : Q := 2 * potential Cluster - allowance 2.

(* The rows for a label that is not cold, and which the destructor's reply turns into [next]. *)
Definition label_rows (l next : label) : list (Q * Q) :=
  [(0, heat l); (heat l, snd (intact tab));
   (potential (lowered l) + 1, potential l + heat l);
   (potential (lowered l), potential l); (potential (lowered l) + excess, potential l);
   (potential next + 1 + heat l, potential l); (potential next + 1 + heat next, potential l)].

(* In each row, the first number must not exceed the second. *)
Definition rows : list (Q * Q) :=
  [(1 + snd (intact tab), fst (intact tab)); (excess, 1);
   (potential Cluster, allowance 1); (pair_potential, allowance 2);
   (pair_potential + potential Cluster, allowance 3); (2 * pair_potential, allowance 4)]
  ++ label_rows Cluster (Cold 1)
  ++ if cradles tab then label_rows Cradle5 Cluster ++ label_rows Cradle6 Cluster else [].

Definition check : bool := forallb (fun row => Qle_bool (fst row) (snd row)) rows.

(* A table without cradles says nothing of them. *)
Definition allowed (l : label) : Prop :=
  match l with Cradle5 | Cradle6 => cradles tab = true | _ => True end.

Variables m n : Q.

(* The label is right. *)
Definition valid placed (c : component) : Prop :=
  allowed (fst c) /\
  match fst c with
  | Cold k => takes m n placed (snd c) k
  | Cluster => like_cluster m n placed (snd c)
  | Cradle5 => takes m n placed (snd c) 5 /\ like_cradle m n placed (snd c)
  | Cradle6 => takes m n placed (snd c) 6 /\ like_cradle m n placed (snd c)
  end.

Lemma valid_later placed a c : valid placed c -> valid (a :: placed) c.
Proof.
  assert (forall R, like_cradle m n placed R -> like_cradle m n (a :: placed) R).
  { intros R H later [_ I]%incl_cons_inv. auto. }
  destruct c as [[] R]; unfold valid; cbn; intuition auto using takes_later.
  apply (like_cluster_less _ _ placed _ R); auto with datatypes.
Qed.

Lemma all_valid_later placed a cs : Forall (valid placed) cs -> Forall (valid (a :: placed)) cs.
Proof. apply Forall_impl, valid_later. Qed.

Lemma valid_lowered {placed a l R} : valid placed (l, R) -> legal m n placed a -> R a ->
  l <> Cold 0 /\ valid (a :: placed) (lowered l, R).
Proof.
  intros V L A. destruct (valid_later _ a _ V) as [_ Later], V as [Allowed V].
  destruct l; cbn in V, Later; [|apply proj1 in V..];
    destruct (takes_move _ _ V L A); unfold valid; cbn; try now split.
  split; auto. intros [= ->]. lia.
Qed.

Fixpoint total (cs : list component) : Q :=
  match cs with [] => 0 | c :: cs => potential (fst c) + total cs end.

Lemma total_app cs cs' : total (cs ++ cs') == total cs + total cs'.
Proof. induction cs; cbn [total app]; lra. Qed.

(* No heat is above H. *)
Definition cooler (H : Q) (cs : list component) : Prop :=
  0 <= H /\ Forall (fun c : component => heat (fst c) <= H) cs.

(* The square meets one of the components. *)
Definition reached (cs : list component) (a : square) : Prop :=
  Exists (fun c : component => snd c a) cs.

Hypothesis checked : check = true.

(* Adds the rows to the hypotheses, with cradles and without. *)
Ltac by_rows :=
  generalize checked;
  unfold check, rows, label_rows, excess, pair_potential, allowed, allowance in *;
  destruct (cradles tab); cbn [forallb app fst snd lowered]; intros Rows; Exact.facts;
  unfold potential, heat in *; cbn [entry fst snd] in *; unfold whole, inject_Z in *; cbn in *;
  try easy; lra.

Lemma intact_rows : 0 <= snd (intact tab) /\ 1 + snd (intact tab) <= fst (intact tab).
Proof. by_rows. Qed.

Lemma spill_rows :
  potential Cluster <= allowance 1 /\ pair_potential <= allowance 2 /\
  pair_potential + potential Cluster <= allowance 3 /\ 2 * pair_potential <= allowance 4.
Proof. by_rows. Qed.

Lemma label_range l : allowed l -> 0 <= potential l /\ 0 <= heat l <= snd (intact tab).
Proof.
  intros Allowed. destruct l as [k| | |]; [|by_rows..].
  pose proof (Whole.nonnegative k). pose proof intact_rows. cbn. lra.
Qed.

Lemma move_rows l : allowed l -> l <> Cold 0 ->
  potential (lowered l) + 1 <= potential l + heat l /\
  potential (lowered l) <= potential l /\ potential (lowered l) + excess <= potential l.
Proof.
  intros Allowed Live. destruct l as [[|k]| | |]; [easy| |clear Live; by_rows..].
  assert (excess <= 1) by (clear - checked; by_rows).
  cbn [lowered potential heat entry fst snd Nat.sub]. rewrite Nat.sub_0_r, Whole.successor. lra.
Qed.

Definition is_cold (c : component) : Prop := exists k, fst c = Cold k.

(* In a component that is not cold, the destructor lowers the label for nothing, or has a reply. *)
Lemma relabel_or_reply {placed l R} : packing placed -> valid placed (l, R) -> ~ is_cold (l, R) ->
  (exists k, valid placed (Cold k, R) /\ potential (Cold k) <= potential l) \/
  exists a next, legal m n placed a /\ valid (a :: placed) (next, R) /\
    potential next + 1 + heat l <= potential l /\ potential next + 1 + heat next <= potential l.
Proof.
  intros P [Allowed V] Hot. destruct l as [k| | |]; [now destruct Hot; exists k|clear Hot..];
    destruct (proj2 V placed (incl_refl _) P) as [Few|(a & L & Next)];
    [left; exists 2%nat|right; exists a, (Cold 1)|left; exists 4%nat|right; exists a, Cluster
    |left; exists 4%nat|right; exists a, Cluster];
    repeat (split; [easy|]); clear - checked Allowed; cbn [fst] in Allowed; by_rows.
Qed.

Lemma total_nonnegative {placed cs} : Forall (valid placed) cs -> 0 <= total cs.
Proof. induction 1 as [|c cs [Range%label_range _]]; cbn [total]; lra. Qed.

Lemma cooler_than_intact {placed cs} : Forall (valid placed) cs -> cooler (snd (intact tab)) cs.
Proof.
  split; [apply intact_rows|]. revert H. apply Forall_impl. now intros c [Range%label_range _].
Qed.

(* A move lowers the label of one component that it meets. The others may keep theirs. *)
Lemma move {placed a cs H} :
  Forall (valid placed) cs -> cooler H cs -> legal m n placed a -> reached cs a ->
  exists cs', Forall (valid (a :: placed)) cs' /\ (forall b, reached cs b -> reached cs' b) /\
    (Forall is_cold cs -> Forall is_cold cs') /\
    total cs' + 1 <= total cs + H /\ total cs' + excess <= total cs.
Proof.
  intros V [_ Cool] L ([l R] & (before & behind & ->)%in_split & A)%Exists_exists.
  apply Forall_elt in Cool. rewrite Forall_app, Forall_cons_iff in V.
  destruct V as (Before & V & Behind), (valid_lowered V L A) as [Live V'].
  pose proof (move_rows l (proj1 V) Live) as Rows.
  exists (before ++ (lowered l, R) :: behind). split; [|split; [|split]].
  - apply Forall_app. auto using all_valid_later.
  - intros b. unfold reached. now rewrite !Exists_app, !Exists_cons.
  - rewrite !Forall_app, !Forall_cons_iff. intros (? & [k E] & ?). cbn in E. subst l.
    repeat split; auto. now exists (k - 1)%nat.
  - rewrite !total_app. cbn [total fst] in *. lra.
Qed.

(* Unless all are cold, one that is not has the greatest heat. *)
Lemma hottest {placed cs} : Forall (valid placed) cs ->
  Forall is_cold cs \/ exists c, In c cs /\ ~ is_cold c /\ cooler (heat (fst c)) cs.
Proof.
  induction 1 as [|c cs [Range%label_range _] _ IH]; auto.
  assert (Kind : is_cold c /\ heat (fst c) = 0 \/ ~ is_cold c).
  { destruct c as [[k| | |] R]; [left; split; [now exists k|easy]|right; now intros [k E]..]. }
  destruct IH as [AllCold|(d & I & Hot & Pos & Cool)], Kind as [[Cold Zero]|Hot']; auto; right.
  - exists c. repeat split; auto using in_eq; [lra|]. constructor; [lra|].
    revert AllCold. apply Forall_impl. now intros d [k ->].
  - exists d. repeat split; auto using in_cons. constructor; auto. now rewrite Zero.
  - destruct (Qlt_le_dec (heat (fst d)) (heat (fst c))).
    + exists c. repeat split; auto using in_eq; [lra|]. constructor; [lra|].
      revert Cool. apply Forall_impl. intros; lra.
    + exists d. repeat split; auto using in_cons.
Qed.

End Table.
End Components.
