(* How many more moves a region of the board can take. *)
Module Capacity.
Import Squares.

(* A region is given by the squares that meet it. *)
Definition region := square -> Prop.
Definition around (T : square) : region := fun a => meet a T.
Definition union (R R' : region) : region := fun a => R a \/ R' a.

Section Board.
Variables m n : Q.

(* At most k moves in the region are legal together. *)
Definition takes (placed : list square) (R : region) (k : nat) : Prop :=
  forall moves, packing moves -> Forall (fun a => legal m n placed a /\ R a) moves ->
  (length moves <= k)%nat.

Lemma takes_less placed later (R R' : region) k :
  takes placed R k -> incl placed later -> (forall a, legal m n later a -> R' a -> R a) ->
  takes later R' k.
Proof.
  intros Takes I Within moves P F. apply Takes; auto.
  revert F. apply Forall_impl. intros a [L A]. eauto using legal_earlier.
Qed.

Lemma takes_later placed a R k : takes placed R k -> takes (a :: placed) R k.
Proof. intros Takes. apply (takes_less _ _ _ _ _ Takes); auto with datatypes. Qed.

(* A move in the region uses up one, since it could be added to any later moves. *)
Lemma takes_move {placed R k a} : takes placed R k -> legal m n placed a -> R a ->
  (1 <= k)%nat /\ takes (a :: placed) R (k - 1).
Proof.
  intros Takes L A. split; [apply (Takes [a]); cbn; auto|].
  intros moves P F. enough (length (a :: moves) <= k)%nat by (cbn in *; lia). apply Takes.
  - split; auto. revert F. apply Forall_impl. intros b [B _].
    apply apart_sym, (legal_apart B), in_eq.
  - constructor; auto. revert F. apply Forall_impl. intros b [B ?].
    split; auto. apply (legal_earlier (later := a :: placed)); auto with datatypes.
Qed.

Lemma takes_union placed T R k k' :
  takes placed (around T) k -> takes placed R k' -> takes placed (union (around T) R) (k + k').
Proof.
  intros First Second moves P F. rewrite Forall_forall in F.
  set (meets a := if meet_or_apart a T then true else false).
  replace (length moves) with
    (length (filter meets moves) + length (filter (fun a => negb (meets a)) moves))%nat
    by (clear; induction moves as [|a l]; cbn; [|destruct (meets a); cbn]; lia).
  apply Nat.add_le_mono; [apply First|apply Second]; auto using packing_filter;
    apply Forall_forall; intros a [[L A]%F M]%filter_In; unfold meets in M;
    destruct (meet_or_apart a T) as [|Apart]; try easy.
  destruct A as [A|]; auto. destruct (meet_not_apart _ _ A Apart).
Qed.

(* It is enough to refute k + 1 moves that go from left to right. *)
Lemma takes_sorted placed (R : region) k :
  (forall moves, sorted moves -> packing moves ->
     Forall (fun a => legal m n placed a /\ R a) moves -> (length moves <= k)%nat) ->
  takes placed R k.
Proof.
  intros H moves P F. destruct (sort moves) as (s & Same & S). rewrite (Permutation_length Same).
  apply H; [auto|exact (packing_permuted _ _ Same P)|exact (Permutation_Forall Same F)].
Qed.

End Board.

Lemma takes_flip m n placed (R R' : region) k :
  takes n m (map flip placed) R' k -> (forall a, R a -> R' (flip a)) -> takes m n placed R k.
Proof.
  intros Takes Flipped moves P F. rewrite <- (map_length flip). apply Takes.
  - now apply packing_flip.
  - apply Forall_map. revert F. apply Forall_impl. intros a [L A]. rewrite legal_flip. auto.
Qed.

End Capacity.
