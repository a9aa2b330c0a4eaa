(* The destructor's replies in a cluster, which is a target that a placed square meets, and in a
   cradle, which is two adjacent targets that one placed square meets. *)
Module Replies.
Import Squares Capacity Lemmas.

(* In every later position the region takes only two moves, or some move brings it down to one. *)
Definition like_cluster m n placed (R : region) : Prop :=
  takes m n placed R 3 /\
  forall later, incl placed later -> packing later ->
    takes m n later R 2 \/ exists a, legal m n later a /\ takes m n (a :: later) R 1.

(* In every later position the region takes only four moves, or some move leaves a cluster. *)
Definition like_cradle m n placed (R : region) : Prop :=
  forall later, incl placed later -> packing later ->
    takes m n later R 4 \/ exists a, legal m n later a /\ like_cluster m n (a :: later) R.

Lemma like_cluster_less m n placed later (R R' : region) :
  like_cluster m n placed R -> incl placed later ->
  (forall a, legal m n later a -> R' a -> R a) -> like_cluster m n later R'.
Proof.
  intros [Three Reply] I Within. split; [eauto using takes_less|]. intros last I' P.
  destruct (Reply last) as [Two|(a & L & One)]; eauto using incl_tran.
  - left. apply (takes_less _ _ _ _ _ _ _ Two); eauto using incl_refl, legal_earlier.
  - right. exists a. split; auto. apply (takes_less _ _ _ _ _ _ _ One); [apply incl_refl|].
    intros b B. apply Within, (legal_earlier (later := a :: last)); auto with datatypes.
Qed.

(* Something blocks c, whatever moves are legal. *)
Definition barred m n placed B c : Prop :=
  exists U, forall moves, Forall (legal m n placed) moves -> blocked m n c U (B :: moves).

Lemma legal_or_barred m n placed B T c : packing placed -> In B placed -> In c (candidates B T) ->
  legal m n placed c \/ barred m n placed B c.
Proof.
  intros P IB IC. destruct (on_or_off m n c) as [On|Off]; [|right; exists c; now left].
  assert (Apart : apart B c) by (destruct IC as [<-|[<-|[<-|[<-|[]]]]]; unfold apart; cbn; lra).
  destruct (Forall_Exists_dec (apart c) (fun U => ltac:(destruct (meet_or_apart c U) as [M|];
    [right; exact (meet_not_apart _ _ M)|now left])) placed) as [Free|(U & IU & N)%Exists_exists].
  - left. now apply legal_iff.
  - destruct (meet_or_apart U c) as [M|A]; [|now apply apart_sym in A].
    right. exists U. intros moves F. right. split; auto. constructor.
    + destruct (packing_pair placed B U) as [<-|]; auto. destruct (meet_not_apart _ _ M Apart).
    + revert F. apply Forall_impl. intros W L. exact (legal_apart L IU).
Qed.

(* What the lemmas ask of moves that are legal together. *)
Lemma moves_fit {m n placed B moves} {R : region} : In B placed -> packing moves ->
  Forall (fun a => legal m n placed a /\ R a) moves ->
  Forall (legal m n placed) moves /\ packing (B :: moves) /\ Forall R moves /\
  Forall (on_board m n) moves.
Proof.
  intros IB P [L A]%Forall_and_inv. repeat split; auto; revert L; apply Forall_impl; intros W L.
  - apply apart_sym, (legal_apart L IB).
  - now apply legal_iff in L.
Qed.

(* It is enough to refute exactly k + 1 moves. *)
Lemma takes_exactly m n placed (R : region) k :
  (forall moves, length moves = S k -> sorted moves -> packing moves ->
     Forall (fun a => legal m n placed a /\ R a) moves -> False) -> takes m n placed R k.
Proof.
  intros H. apply takes_sorted. intros moves S P F. apply Nat.nlt_ge. intros Long.
  assert (Part : forall j (l : list square), incl (firstn j l) l).
  { intros j l. rewrite <- (firstn_skipn j l) at 2. apply incl_appl, incl_refl. }
  apply (H (firstn (Datatypes.S k) moves));
    [now apply firstn_length_le| | |eauto using incl_Forall];
    generalize (Datatypes.S k); clear - Part S P;
    induction moves as [|a l IH]; intros [|j]; cbn [firstn sorted packing] in *; auto;
    split; try (apply IH; tauto).
  - destruct j, l; cbn in *; lra.
  - apply (incl_Forall (Part j l)), P.
Qed.

Section Proved.
Hypothesis lemmas : Lemmas.hold.

Lemma cluster_takes_three m n placed T B : In B placed -> meet B T -> takes m n placed (around T) 3.
Proof.
  intros IB M. apply takes_exactly. intros [|W1 [|W2 [|W3 [|W4 [|]]]]] [=] S P F.
  destruct lemmas as (Four & _), (moves_fit IB P F) as (_ & Pack & Meet & _).
  exact (Four T B W1 W2 W3 W4 M Pack S Meet).
Qed.

Lemma candidate_leaves_one m n placed T B c : In B placed -> meet B T ->
  In c (candidates B T) -> meet c T -> takes m n (c :: placed) (around T) 1.
Proof.
  intros IB M IC MC. apply takes_exactly. intros [|W1 [|W2 [|]]] [=] _ P F.
  destruct lemmas as (_ & _ & After & _), (moves_fit (in_cons c _ _ IB) P F) as (_ & Pack & _).
  rewrite !Forall_cons_iff in F. destruct F as ([L1 M1] & [L2 M2] & _).
  apply (After T B W1 W2); auto. apply Exists_exists. exists c.
  eauto 6 using legal_apart, in_eq.
Qed.

Theorem cluster m n placed T B :
  In B placed -> meet B T -> on_board m n T -> like_cluster m n placed (around T).
Proof.
  intros IB M On. split; [now apply cluster_takes_three with B|].
  intros later I P. apply I in IB.
  assert (Try : forall c, In c (candidates B T) ->
    (exists a, legal m n later a /\ takes m n (a :: later) (around T) 1) \/
    exists U, forall moves, Forall (legal m n later) moves ->
      apart c T \/ blocked m n c U (B :: moves)).
  { intros c IC. destruct (meet_or_apart c T); [|right; exists c; auto].
    destruct (legal_or_barred m n later B T c) as [L|[U Blocked]]; auto.
    - left. eauto using candidate_leaves_one.
    - right. exists U. auto. }
  destruct (Try (above B T)) as [|[U1 Above]]; [cbn; auto..|].
  destruct (Try (right_of B T)) as [|[U2 Right]]; [cbn; auto..|].
  destruct (Try (below B T)) as [|[U3 Below]]; [cbn; auto..|].
  destruct (Try (left_of B T)) as [|[U4 Left]]; [cbn; auto..|].
  left. apply takes_exactly. intros [|W1 [|W2 [|W3 [|]]]] [=] S P' F.
  destruct lemmas as (_ & Reply & _), (moves_fit IB P' F) as (L & Pack & Meet & Board).
  apply (Reply m n T B W1 W2 W3 U1 U2 U3 U4); auto.
Qed.

(* A cradle takes only four moves, or some move leaves just one of its targets to be met. *)
Definition side_move m n placed T R : Prop :=
  takes m n placed (union (around T) (around R)) 4 \/
  exists c far, legal m n placed c /\ (far = T \/ far = R) /\
    forall a, apart a c -> meet a T \/ meet a R -> meet a far.

Lemma side_move_across m n placed T R B : packing placed -> In B placed -> adjacent T R ->
  meet B T -> meet B R -> on_board m n T -> on_board m n R -> side_move m n placed T R.
Proof.
  intros P IB Adj MT MR OnT OnR. destruct lemmas as (_ & _ & _ & Side & Merge).
  specialize (fun W => Merge T R B W Adj MT MR) as Merged.
  destruct (legal_or_barred m n placed B T (left_of B T)) as [L|[U1 Left]]; [cbn; auto..| |].
  { right. exists (left_of B T), R. do 2 (split; auto). intros a A [M|]; auto.
    destruct (meet_or_apart a R); auto. destruct (Merged a). auto. }
  destruct (legal_or_barred m n placed B T (right_of B T)) as [L|[U2 Right]]; [cbn; auto..| |].
  { right. exists (right_of B T), T. do 2 (split; auto). intros a A [|M]; auto.
    destruct (meet_or_apart a T); auto. destruct (Merged a). auto. }
  left. apply takes_exactly. intros [|W1 [|W2 [|W3 [|W4 [|W5 [|]]]]]] [=] S P' F.
  destruct (moves_fit IB P' F) as (L & Pack & Meet & Board).
  apply (Side m n T R B W1 W2 W3 W4 W5 U1 U2); auto.
Qed.

(* The same for a target and the one above it, by the mirror image. *)
Lemma side_move_upright m n placed T R B : packing placed -> In B placed ->
  adjacent (flip T) (flip R) ->
  meet B T -> meet B R -> on_board m n T -> on_board m n R -> side_move m n placed T R.
Proof.
  intros P IB Adj MT MR OnT OnR.
  destruct (side_move_across n m (map flip placed) (flip T) (flip R) (flip B))
    as [Four|(c & far & L & Far & Merged)];
    rewrite ?meet_flip; auto using packing_flip, in_map; [unfold on_board in *; cbn; tauto..| |].
  - left. apply (takes_flip _ _ _ _ _ _ Four). intros a. unfold union, around.
    now rewrite !meet_flip.
  - right. exists (flip c), (flip far). split; [|split].
    + now rewrite <- legal_flip, flip_flip.
    + destruct Far as [-> | ->]; rewrite flip_flip; auto.
    + intros a A M. rewrite <- meet_flip, flip_flip. apply Merged; [|now rewrite !meet_flip].
      unfold apart in *. cbn in *. tauto.
Qed.

Theorem cradle m n placed T R B : In B placed -> adjacent T R \/ adjacent (flip T) (flip R) ->
  meet B T -> meet B R -> on_board m n T -> on_board m n R ->
  let both := union (around T) (around R) in takes m n placed both 6 /\ like_cradle m n placed both.
Proof.
  intros IB Adj MT MR OnT OnR. split.
  { apply (takes_union _ _ _ _ _ 3 3); now apply cluster_takes_three with B. }
  intros later I P. apply I in IB.
  assert (side_move m n later T R) as [|(c & far & L & Far & Merged)]; auto.
  { destruct Adj; [apply side_move_across with B|apply side_move_upright with B]; auto. }
  right. exists c. split; auto. apply (like_cluster_less _ _ later _ (around far)).
  - destruct Far as [-> | ->]; now apply cluster with B.
  - auto with datatypes.
  - intros a A. apply Merged, (legal_apart A), in_eq.
Qed.

End Proved.
End Replies.
