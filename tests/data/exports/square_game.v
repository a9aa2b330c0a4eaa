(* The statement of the square game is neither vacuous nor too weak. This follows its definition. *)

Theorem at_most_excludes_more m n k : forall turn placed,
  at_most m n k turn placed -> at_least m n (S k) turn placed -> False.
Proof.
  induction k as [|k IH]; intros [|] placed Most Least.
  - destruct Least as (a & A & _). apply Most. eauto.
  - exact (Most (proj1 Least)).
  - destruct Least as (a & A & Least). exact (IH _ _ (Most a A) Least).
  - destruct Least as [Move Least], (Most Move) as (a & A & Most').
    exact (IH _ _ Most' (Least a A)).
Qed.

(* So [at_least] is exactly the negation of [at_most]. *)
Theorem one_of_them_holds (decide : forall P : Prop, P \/ ~ P) m n k : forall turn placed,
  at_most m n k turn placed \/ at_least m n (S k) turn placed.
Proof.
  induction k as [|k IH]; intros turn placed.
  { destruct (decide (exists a, legal m n placed a)) as [[a A]|Over]; [right|now left].
    destruct turn; cbn; eauto. }
  destruct turn.
  - destruct (decide (at_least m n (S (S k)) Constructor placed)) as [|No]; [now right|left].
    intros a A. destruct (IH Destructor (a :: placed)); [easy|]. destruct No. now exists a.
  - destruct (decide (at_most m n (S k) Destructor placed)) as [|No]; [now left|right]. split.
    + destruct (decide (exists a, legal m n placed a)); [easy|]. now destruct No.
    + intros a A. destruct (IH Constructor (a :: placed)); [|easy]. destruct No. now exists a.
Qed.

Lemma at_most_one_more m n k : forall turn placed,
  at_most m n k turn placed -> at_most m n (S k) turn placed.
Proof.
  induction k as [|k IH]; intros [|] placed Most.
  - intros a A. destruct Most. eauto.
  - now intros Move%Most.
  - intros a A. exact (IH _ _ (Most a A)).
  - intros (a & A & Most')%Most. exists a. exact (conj A (IH _ _ Most')).
Qed.

Theorem bounds_never_cross m n first upper lower :
  ends_within m n first upper -> lasts m n first lower -> lower <= upper.
Proof.
  intros (k & K & Most) (j & J & Least). enough (whole j <= whole k) by lra.
  unfold whole. rewrite <- Zle_Qle. apply inj_le, Nat.nlt_ge. intros Longer.
  destruct j as [|j]; [lia|]. apply (at_most_excludes_more m n j first []); auto.
  apply le_S_n in Longer. clear J Least. induction Longer; auto using at_most_one_more.
Qed.

Example multiples : multiple 4 8 /\ ~ multiple 4 6.
Proof.
  split; [now exists 2%nat|]. intros [k Six]. unfold whole, Qeq in Six. cbn -[Z.mul] in Six. lia.
Qed.

(* Tiny boards. *)
Definition value m n first k := at_most m n k first [] /\ at_least m n k first [].

Ltac by_coordinates :=
  unfold legal in *; rewrite ?Forall_cons_iff, ?Forall_nil_iff in *; unfold apart in *;
  cbn [fst snd] in *; lra.
Ltac play corner := exists corner; split; [by_coordinates|].
Ltac has_move corner := split; [exists corner; by_coordinates|].
Ltac any_move := intros [? ?]; eexists; split; [eassumption|].
Ltac game_over := intros [? ?]; by_coordinates.

Example no_room first : value (1 # 2) 3 first 0.
Proof. split; [game_over|easy]. Qed.

Example one_by_one first : value 1 1 first 1.
Proof.
  destruct first; split.
  - intros a A. game_over.
  - now play (0, 0).
  - any_move. game_over.
  - now has_move (0, 0).
Qed.

Example two_by_one : value 2 1 Constructor 2 /\ value 2 1 Destructor 1.
Proof.
  split; split.
  - intros a A. any_move. game_over.
  - play (0, 0). now has_move (1, 0).
  - intros _. play (1 # 2, 0). game_over.
  - now has_move (0, 0).
Qed.

Example three_by_one : value 3 1 Constructor 3 /\ value 3 1 Destructor 2.
Proof.
  split; split.
  - intros a A. any_move. intros b B. game_over.
  - play (1, 0). has_move (0, 0). intros a A.
    destruct (Qlt_le_dec (fst a) 1); [play (2, 0)|play (0, 0)]; easy.
  - intros _. play (1 # 2, 0). intros a A. game_over.
  - has_move (0, 0). intros a A. destruct (Qlt_le_dec (fst a) 1); [play (2, 0)|play (0, 0)]; easy.
Qed.

Example two_by_two : value 2 2 Constructor 3 /\ value 2 2 Destructor 1.
Proof.
  split; split.
  - intros [x y] A Move.
    assert (Side : (x == 0 \/ x == 1) \/ (y == 0 \/ y == 1)) by (destruct Move; by_coordinates).
    clear Move. destruct Side; [play (1 - x, 1 # 2)|play (1 # 2, 1 - y)]; intros b B; game_over.
  - play (0, 0). has_move (1, 1). intros a A.
    destruct (Qlt_le_dec (fst a) 1); [play (1, 0)|play (0, 1)]; easy.
  - intros _. play (1 # 2, 1 # 2). game_over.
  - now has_move (0, 0).
Qed.

Definition all_of_these :=
  (one_of_them_holds, bounds_never_cross, multiples, no_room, one_by_one, two_by_one,
   three_by_one, two_by_two).
Print Assumptions all_of_these.
