(* Lists of cells. *)
Module Cells.

Definition equal (a b : cell) : bool := if fst a =? fst b then snd a =? snd b else false.

Lemma equal_spec a b : reflect (a = b) (equal a b).
Proof.
  destruct a as [x y], b as [u v]. unfold equal. cbn.
  destruct (Z.eqb_spec x u), (Z.eqb_spec y v); constructor; congruence.
Qed.

Definition same (a b : cell) : {a = b} + {a <> b}.
Proof. decide equality; apply Z.eq_dec. Defined.

Fixpoint has (l : list cell) (c : cell) : bool :=
  match l with [] => false | a :: l => if equal a c then true else has l c end.

Lemma has_spec l c : reflect (In c l) (has l c).
Proof.
  induction l as [|a l IH]; cbn; [now constructor|].
  destruct (equal_spec a c); [|destruct IH]; constructor; tauto.
Qed.

Lemma has_yes l c : has l c = true -> In c l.
Proof. now destruct (has_spec l c). Qed.

Lemma has_in l c : In c l -> has l c = true.
Proof. now destruct (has_spec l c). Qed.

Lemma has_all l k : forallb (has l) k = true -> incl k l.
Proof. intros H c I. apply has_yes, (Exact.each H I). Qed.

Fixpoint distinct (l : list cell) : bool :=
  match l with [] => true | c :: l => negb (has l c) && distinct l end.

Lemma distinct_spec l : distinct l = true -> NoDup l.
Proof.
  induction l as [|c l IH]; cbn; [constructor|].
  destruct (has_spec l c); [easy|constructor; auto].
Qed.

(* What is left of [l] when one of each of [wanted] is taken out, if they are all there. *)
Fixpoint without_one (c : cell) (l : list cell) : option (list cell) :=
  match l with
  | [] => None
  | a :: l => if equal a c then Some l else option_map (cons a) (without_one c l)
  end.

Fixpoint without (wanted l : list cell) : option (list cell) :=
  match wanted with
  | [] => Some l
  | c :: wanted => match without_one c l with Some l => without wanted l | None => None end
  end.

Lemma without_one_spec c l : forall rest, without_one c l = Some rest -> Permutation l (c :: rest).
Proof.
  induction l as [|a l IH]; cbn; [easy|]. destruct (equal_spec a c) as [->|_].
  - now intros rest [= <-].
  - destruct (without_one c l); [|easy]. intros rest [= <-]. rewrite perm_swap. auto.
Qed.

Lemma without_spec wanted : forall l rest,
  without wanted l = Some rest -> Permutation l (wanted ++ rest).
Proof.
  induction wanted as [|c wanted IH]; cbn; intros l rest; [now intros [= <-]|].
  destruct (without_one c l) eqn:W; [|easy]. apply without_one_spec in W. rewrite W. auto.
Qed.

Definition span (low high : Z) : list Z :=
  map (fun i => low + Z.of_nat i) (seq 0 (Z.to_nat (high - low + 1))).

Lemma in_span low high z : In z (span low high) <-> low <= z <= high.
Proof.
  unfold span. rewrite in_map_iff. split; [intros (i & E & I%in_seq); lia|].
  exists (Z.to_nat (z - low)). rewrite in_seq. lia.
Qed.

Definition rectangle (low high : cell) : list cell :=
  list_prod (span (fst low) (fst high)) (span (snd low) (snd high)).

Lemma in_rectangle low high c :
  fst low <= fst c <= fst high -> snd low <= snd c <= snd high -> In c (rectangle low high).
Proof. destruct c. intros. apply in_prod; now apply in_span. Qed.

End Cells.
