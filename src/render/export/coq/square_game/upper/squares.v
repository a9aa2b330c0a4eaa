(* Squares that meet, and lists of squares that do not. *)
Module Squares.

(* Their interiors have a point in common. *)
Definition meet (a b : square) : Prop :=
  fst a < fst b + 1 /\ fst b < fst a + 1 /\ snd a < snd b + 1 /\ snd b < snd a + 1.

Lemma meet_or_apart a b : {meet a b} + {apart a b}.
Proof.
  unfold meet, apart.
  destruct (Qlt_le_dec (fst a) (fst b + 1)); [|right; tauto].
  destruct (Qlt_le_dec (fst b) (fst a + 1)); [|right; tauto].
  destruct (Qlt_le_dec (snd a) (snd b + 1)); [|right; tauto].
  destruct (Qlt_le_dec (snd b) (snd a + 1)); [left|right]; tauto.
Qed.

Lemma meet_not_apart a b : meet a b -> apart a b -> False.
Proof. unfold meet, apart. lra. Qed.

Lemma apart_sym a b : apart a b -> apart b a.
Proof. unfold apart. tauto. Qed.

Definition on_board (m n : Q) (a : square) : Prop :=
  0 <= fst a /\ fst a + 1 <= m /\ 0 <= snd a /\ snd a + 1 <= n.
Definition off_board (m n : Q) (a : square) : Prop :=
  fst a < 0 \/ m < fst a + 1 \/ snd a < 0 \/ n < snd a + 1.

Lemma on_or_off m n a : on_board m n a \/ off_board m n a.
Proof. unfold on_board, off_board. lra. Qed.

Lemma legal_iff m n placed a : legal m n placed a <-> on_board m n a /\ Forall (apart a) placed.
Proof. unfold legal, on_board. tauto. Qed.

Lemma legal_apart {m n placed a b} : legal m n placed a -> In b placed -> apart a b.
Proof. intros [_ H]%legal_iff. now apply Forall_forall. Qed.

Lemma legal_earlier {m n placed later a} :
  incl placed later -> legal m n later a -> legal m n placed a.
Proof. rewrite !legal_iff. intros I [B F]. eauto using incl_Forall. Qed.

(* Any two of the squares are apart. *)
Fixpoint packing (l : list square) : Prop :=
  match l with [] => True | a :: l => Forall (apart a) l /\ packing l end.

Lemma packing_move {m n placed a} : packing placed -> legal m n placed a -> packing (a :: placed).
Proof. now intros P [_ F]%legal_iff. Qed.

Lemma packing_permuted l l' : Permutation l l' -> packing l -> packing l'.
Proof.
  induction 1; cbn [packing]; auto.
  - intros [F P]. split; auto. now apply (Permutation_Forall H).
  - rewrite !Forall_cons_iff. intuition auto using apart_sym.
Qed.

Lemma packing_pair l a b : packing l -> In a l -> In b l -> a = b \/ apart a b.
Proof.
  induction l as [|c l IH]; cbn; [tauto|]. rewrite Forall_forall.
  intros [F P] [<-|A] [<-|B]; auto using apart_sym.
Qed.

Lemma packing_filter test l : packing l -> packing (filter test l).
Proof.
  induction l as [|a l IH]; cbn; auto. intros [F P]. destruct (test a); cbn; auto.
  split; auto. exact (incl_Forall (incl_filter test l) F).
Qed.

(* From left to right. *)
Fixpoint sorted (l : list square) : Prop :=
  match l with [] => True | a :: l => fst a <= fst (hd a l) /\ sorted l end.

Lemma insert a l : sorted l ->
  exists l', Permutation (a :: l) l' /\ sorted l' /\ forall b, hd b l' = a \/ hd b l' = hd b l.
Proof.
  induction l as [|b l IH]; intros S.
  - exists [a]. cbn. auto using Qle_refl.
  - destruct (Qlt_le_dec (fst b) (fst a)); [|exists (a :: b :: l); cbn in *; auto].
    destruct S as [B S], (IH S) as (l' & P & S' & Head).
    exists (b :: l'). split; [rewrite perm_swap; auto|]. split; [|auto].
    split; auto. destruct (Head b) as [-> | ->]; lra.
Qed.

Lemma sort l : exists l', Permutation l l' /\ sorted l'.
Proof.
  induction l as [|a l (s & P & S)]; [now exists []|].
  destruct (insert a s S) as (s' & P' & S' & _). exists s'. now rewrite P.
Qed.

(* The mirror image in the diagonal of the board. *)
Definition flip (a : square) : square := (snd a, fst a).

Lemma flip_flip a : flip (flip a) = a.
Proof. now destruct a. Qed.

Lemma meet_flip a b : meet (flip a) (flip b) <-> meet a b.
Proof. unfold meet. cbn. tauto. Qed.

Lemma all_apart_flip a l : Forall (apart (flip a)) (map flip l) <-> Forall (apart a) l.
Proof. rewrite Forall_map. split; apply Forall_impl; unfold apart; cbn; tauto. Qed.

Lemma legal_flip m n placed a : legal n m (map flip placed) (flip a) <-> legal m n placed a.
Proof. unfold legal. rewrite all_apart_flip. cbn. tauto. Qed.

Lemma packing_flip l : packing l -> packing (map flip l).
Proof. induction l; cbn; auto. rewrite all_apart_flip. tauto. Qed.

End Squares.
