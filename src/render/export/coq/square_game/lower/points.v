(* Points with whole coordinates, which serve for both tiles and nodes, and sets of them. *)
Module Points.
Import Sums.
Local Open Scope Z_scope.

Definition point := (Z * Z)%type.

Definition add (b u : point) : point := (fst b + fst u, snd b + snd u).

Lemma point_eq (x y x' y' : Z) : ((x, y) : point) = (x', y') <-> x = x' /\ y = y'.
Proof. apply pair_equal_spec. Qed.

Lemma add_injective b u v : add b u = add b v -> u = v.
Proof. destruct u, v. unfold add. cbn [fst snd]. rewrite !point_eq. lia. Qed.

Lemma add_onto b v : exists u, v = add b u.
Proof. exists (fst v - fst b, snd v - snd b). destruct v. apply point_eq. cbn [fst snd]. lia. Qed.

Definition same (u v : point) : bool := if fst u =? fst v then snd u =? snd v else false.

Lemma same_iff u v : same u v = true <-> u = v.
Proof.
  destruct u as [x y], v as [x' y']. rewrite point_eq. unfold same. cbn [fst snd].
  destruct (Z.eqb_spec x x'); lia.
Qed.

Lemma same_spec u v : reflect (u = v) (same u v).
Proof. apply iff_reflect. now rewrite same_iff. Qed.

Lemma same_refl u : same u u = true.
Proof. now apply same_iff. Qed.

Definition among (l : list point) (u : point) : bool := any (same u) l.

Lemma among_iff l u : among l u = true <-> In u l.
Proof.
  unfold among. rewrite any_iff. split; [now intros (v & I & ->%same_iff)|eauto using same_refl].
Qed.

Lemma among_spec l u : reflect (In u l) (among l u).
Proof. apply iff_reflect. now rewrite among_iff. Qed.

Lemma in_added b l u : In (add b u) (map (add b) l) <-> In u l.
Proof. split; [now intros (v & ->%add_injective & I)%in_map_iff|apply in_map]. Qed.

Fixpoint distinct (l : list point) : bool :=
  match l with [] => true | u :: l => negb (among l u) && distinct l end.

Lemma distinct_NoDup l : distinct l = true -> NoDup l.
Proof.
  induction l as [|u l]; [constructor|]. cbn [distinct]. intros [New ?]%andb_prop.
  constructor; auto. now destruct (among_spec l u).
Qed.

Definition without (l gone : list point) := filter (fun u => negb (among gone u)) l.

Lemma in_without u l gone : In u (without l gone) <-> In u l /\ ~ In u gone.
Proof.
  unfold without. rewrite filter_In. destruct (among_spec gone u); cbn; intuition discriminate.
Qed.

Lemma sum_without f l part : NoDup l -> NoDup part -> incl part l ->
  sum f l = sum f part + sum f (without l part).
Proof.
  intros Once Once' I. rewrite <- sum_app. apply sum_permuted, NoDup_Permutation; auto.
  - apply NoDup_app; auto; [now apply NoDup_filter|]. intros u. rewrite in_without. tauto.
  - intros u. rewrite in_app_iff, in_without. specialize (I u). destruct (among_spec part u); tauto.
Qed.

(* The points from (0, 0) up to, but without, (width, height). *)
Definition range (n : Z) : list Z := map Z.of_nat (seq 0 (Z.to_nat n)).
Definition grid (width height : Z) : list point := list_prod (range width) (range height).

Lemma in_range x n : In x (range n) <-> 0 <= x < n.
Proof.
  unfold range. rewrite in_map_iff. setoid_rewrite in_seq.
  split; [intros [k ?]|exists (Z.to_nat x)]; lia.
Qed.

Lemma in_grid u width height : In u (grid width height) <->
  0 <= fst u < width /\ 0 <= snd u < height.
Proof. destruct u. unfold grid, point. now rewrite in_prod_iff, !in_range. Qed.

Lemma NoDup_grid width height : NoDup (grid width height).
Proof.
  assert (Once : forall n, NoDup (range n)) by (intros; apply NoDup_map; [lia|apply seq_NoDup]).
  unfold grid. induction (Once width); [constructor|]. apply NoDup_app; auto.
  - apply NoDup_map; [congruence|auto].
  - now intros u (y & <- & _)%in_map_iff []%in_prod_iff.
Qed.

Lemma sum_grid c width height : 0 <= width -> 0 <= height ->
  sum (fun _ => c) (grid width height) = c * (width * height).
Proof.
  intros. rewrite sum_const. unfold grid, range, point.
  rewrite prod_length, !map_length, !seq_length.
  now rewrite Nat2Z.inj_mul, !Z2Nat.id.
Qed.

Definition set := point -> bool.
Definition subset (a b : set) : Prop := forall t, a t = true -> b t = true.
Definition avoids (a b : set) : Prop := forall t, a t = true -> b t = false.
Definition minus (a b : set) : set := fun t => a t && negb (b t).
Definition plus (a b : set) : set := fun t => a t || b t.

Lemma minus_iff a b t : minus a b t = true <-> a t = true /\ b t = false.
Proof. unfold minus. now rewrite andb_true_iff, negb_true_iff. Qed.

Lemma subset_refl a : subset a a.
Proof. now intro. Qed.

Lemma subset_minus a b c : subset a c -> subset (minus a b) c.
Proof. intros H t [? _]%minus_iff. auto. Qed.

Lemma subset_plus a b c : subset c a -> subset c (plus a b).
Proof. intros H t E. unfold plus. now rewrite H. Qed.

Lemma subset_false a b t : subset a b -> b t = false -> a t = false.
Proof. intros H. specialize (H t). destruct (a t); intuition congruence. Qed.

#[export] Hint Resolve subset_refl subset_minus subset_plus : core.

(* The total weight of those of the points l that are in the set. *)
Definition weigh (l : list point) (weight : point -> Z) (a : set) : Z :=
  sum (fun t => only (a t) (weight t)) l.

Lemma weigh_minus {l} weight a b taken : NoDup l -> (forall t, 0 <= weight t) ->
  (forall t, a t = true -> b t = true -> weight t = 0 \/ In t taken) ->
  weigh l weight a <= weigh l weight (minus a b) + weigh taken weight (fun t => a t && b t).
Proof.
  intros Once Positive H.
  transitivity (weigh l weight (minus a b) + weigh l weight (fun t => a t && b t)).
  - unfold weigh, minus. rewrite <- sum_add. apply sum_le. intros t _.
    destruct (a t), (b t); cbn; lia.
  - apply Z.add_le_mono_l, sum_support; auto; intros t; specialize (Positive t); specialize (H t);
      destruct (a t), (b t); cbn; intuition lia.
Qed.

Lemma weigh_minus_one {l} weight a t : NoDup l -> (forall t, 0 <= weight t) ->
  weigh l weight a <= weigh l weight (minus a (same t)) + weight t.
Proof.
  intros Once Positive. rewrite (weigh_minus weight a (same t) [t] Once Positive).
  - specialize (Positive t). cbn. destruct (_ && _); cbn; lia.
  - intros s _ ->%same_iff. cbn. auto.
Qed.

End Points.
