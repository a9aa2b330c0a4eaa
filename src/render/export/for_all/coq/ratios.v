(* Rational functions of a number t >= 0, without a pole there. *)
Module Ratios.

(* Coefficients from the constant on. *)
Definition polynomial := list Q.

Definition horner (t : Q) : polynomial -> Q := fold_right (fun c rest => c + t * rest) 0.
Definition scaled (c : Q) : polynomial -> polynomial := map (fun d => Qred (c * d)).

Fixpoint added (p q : polynomial) : polynomial :=
  match p, q with
  | c :: p, d :: q => Qred (c + d) :: added p q
  | [], r | r, [] => r
  end.

Fixpoint product (p q : polynomial) : polynomial :=
  match p with [] => [] | c :: p => added (scaled c q) (0 :: product p q) end.

Definition vanishes : polynomial -> bool := forallb (Qeq_bool 0).
Definition equal (p q : polynomial) : bool := vanishes (added p (scaled (-1) q)).

Lemma horner_cons t c p : horner t (c :: p) = c + t * horner t p.
Proof. reflexivity. Qed.

Lemma horner_scaled t c p : horner t (scaled c p) == c * horner t p.
Proof.
  induction p as [|d p IH]; [cbn; ring|].
  cbn [scaled map]. rewrite !horner_cons, Qred_correct. fold (scaled c). rewrite IH. ring.
Qed.

Lemma horner_added t p : forall q, horner t (added p q) == horner t p + horner t q.
Proof.
  induction p as [|c p IH]; intros [|d q]; cbn [added];
    rewrite ?horner_cons, ?Qred_correct, ?IH; change (horner t []) with 0; ring.
Qed.

Lemma horner_product t p q : horner t (product p q) == horner t p * horner t q.
Proof.
  induction p as [|c p IH]; [cbn; ring|].
  cbn [product]. rewrite horner_added, horner_scaled, !horner_cons, IH. ring.
Qed.

Lemma vanishes_ok t p : vanishes p = true -> horner t p == 0.
Proof.
  induction p as [|c p IH]; [easy|].
  intros [C%Qeq_bool_eq P%IH]%andb_prop. rewrite horner_cons, <- C, P. ring.
Qed.

Lemma equal_ok t p q : equal p q = true -> horner t p == horner t q.
Proof. intros E%(vanishes_ok t). rewrite horner_added, horner_scaled in E. lra. Qed.

Definition no_root (p : polynomial) : Prop := forall t, 0 <= t -> ~ horner t p == 0.

(* The constant is not 0, and no coefficient has the other sign. *)
Definition one_signed (p : polynomial) : bool :=
  negb (Qeq_bool (hd 0 p) 0) && forallb (fun c => Qle_bool 0 (hd 0 p * c)) (tl p).

Lemma one_signed_ok p : one_signed p = true -> no_root p.
Proof.
  destruct p as [|c p]; [easy|]. unfold one_signed. cbn [hd tl].
  intros [C%negb_true_iff%Qeq_bool_neq P]%andb_prop t T.
  assert (R : 0 <= c * horner t p).
  { induction p as [|d p IH]; [cbn; lra|].
    apply andb_prop in P as [D%Qle_bool_iff P%IH]. rewrite horner_cons. nra. }
  rewrite horner_cons. intros Z. apply C. assert (0 <= t * (c * horner t p)) by nra.
  assert (c * (c + t * horner t p) == 0) by (rewrite Z; ring). nra.
Qed.

Lemma no_root_product p q : no_root p -> no_root q -> no_root (product p q).
Proof.
  intros P Q t T. rewrite horner_product.
  intros [Z|Z]%Qmult_integral; [apply (P t) | apply (Q t)]; easy.
Qed.

(* Euclid's algorithm, on coefficients from the highest down. Its result is checked, not proved. *)
Fixpoint stripped (p : polynomial) : polynomial :=
  match p with c :: rest => if Qeq_bool c 0 then stripped rest else p | [] => [] end.

Fixpoint divided (steps : nat) (p divisor quotient : polynomial) : polynomial * polynomial :=
  match steps with
  | O => (quotient, stripped p)
  | S steps =>
    let c := Qred (hd 0 p / hd 1 divisor) in
    divided steps (added (tl p) (scaled (- c) (tl divisor))) divisor (c :: quotient)
  end.

Definition divide (p divisor : polynomial) := divided (S (length p) - length divisor) p divisor [].

Fixpoint common (fuel : nat) (p q : polynomial) : polynomial :=
  match fuel, q with S fuel, _ :: _ => common fuel q (snd (divide p q)) | _, _ => p end.

(* A common factor of p and q, and what it leaves of each. *)
Definition factored (p q : polynomial) : polynomial * polynomial * polynomial :=
  let (p, q) := (stripped (rev p), stripped (rev q)) in
  let g := common (S (length q)) p q in
  let g := scaled (hd 1 q / hd 1 g) g in
  (rev g, fst (divide p g), fst (divide q g)).

Record ratio := Ratio { above : polynomial; below : polynomial; no_pole : no_root below }.

Definition worth (t : Q) (r : ratio) : Q := horner t (above r) / horner t (below r).

Lemma no_root_factor g q q' : no_root q -> equal q (product g q') = true -> no_root q'.
Proof. intros N E t T Z. apply (N t T). rewrite (equal_ok _ _ _ E), horner_product, Z. ring. Qed.

Definition reduced (r : ratio) : ratio :=
  let '(g, p, q) := factored (above r) (below r) in
  match bool_dec (equal (below r) (product g q)) true with
  | left E => if equal (above r) (product g p) then Ratio p q (no_root_factor _ _ _ (no_pole r) E)
    else r
  | right _ => r
  end.

Definition whole (p : polynomial) : ratio := Ratio p [1] (one_signed_ok [1] eq_refl).
Definition number (c : Q) : ratio := whole [c].

Definition over_both (p : polynomial) (a b : ratio) : ratio :=
  reduced (Ratio p _ (no_root_product _ _ (no_pole a) (no_pole b))).
Definition plus (a b : ratio) : ratio :=
  over_both (added (product (above a) (below b)) (product (above b) (below a))) a b.

Definition is_zero (r : ratio) : bool := vanishes (above r).
Definition is_one (r : ratio) : bool := equal (above r) (below r).
Definition same (a b : ratio) : bool :=
  equal (product (above a) (below b)) (product (above b) (below a)).

Definition times (a b : ratio) : ratio :=
  if is_one a then b else if is_one b then a else over_both (product (above a) (above b)) a b.

Definition inverse (r : ratio) : option ratio :=
  match bool_dec (one_signed (above r)) true with
  | left E => Some (Ratio (below r) (above r) (one_signed_ok _ E))
  | right _ => None
  end.

Section At.
Variable t : Q.
Hypothesis T : 0 <= t.

Lemma worth_reduced r : worth t (reduced r) == worth t r.
Proof.
  unfold reduced. destruct (factored _ _) as [[g p] q], (bool_dec _ _) as [E|]; [|easy].
  destruct (equal (above r) _) eqn:A; [|easy]. pose proof (no_pole r t T) as N.
  unfold worth. cbn [above below].
  rewrite (equal_ok _ _ _ E), (equal_ok _ _ _ A), !horner_product in *.
  field. split; intros Z; apply N; rewrite Z; ring.
Qed.

Lemma worth_whole p : worth t (whole p) == horner t p.
Proof.
  unfold worth. cbn [whole above below]. setoid_replace (horner t [1]) with 1 by (cbn; ring). field.
Qed.

Lemma worth_number c : worth t (number c) == c.
Proof. unfold number. rewrite worth_whole. cbn. ring. Qed.

Lemma worth_plus a b : worth t (plus a b) == worth t a + worth t b.
Proof.
  unfold plus, over_both. rewrite worth_reduced. unfold worth. cbn [above below].
  rewrite horner_added, !horner_product. field. split; now apply no_pole.
Qed.

Lemma is_zero_ok r : is_zero r = true -> worth t r == 0.
Proof. intros Z. unfold worth, Qdiv. rewrite (vanishes_ok _ _ Z). ring. Qed.

Lemma is_one_ok r : is_one r = true -> worth t r == 1.
Proof. intros E. unfold worth. rewrite (equal_ok _ _ _ E). field. now apply no_pole. Qed.

Lemma same_ok a b : same a b = true -> worth t a == worth t b.
Proof.
  intros E%(equal_ok t). rewrite !horner_product in E. unfold worth.
  field_simplify_eq; [lra | split; now apply no_pole].
Qed.

Lemma worth_times a b : worth t (times a b) == worth t a * worth t b.
Proof.
  unfold times, over_both. destruct (is_one a) eqn:A; [rewrite (is_one_ok _ A); ring|].
  destruct (is_one b) eqn:B; [rewrite (is_one_ok _ B); ring|].
  rewrite worth_reduced. unfold worth. cbn [above below].
  rewrite !horner_product. field. split; now apply no_pole.
Qed.

Lemma inverse_ok r s : inverse r = Some s -> ~ worth t r == 0 /\ worth t s == / worth t r.
Proof.
  unfold inverse. destruct (bool_dec _ _) as [E|]; intros [= <-].
  pose proof (one_signed_ok _ E t T) as A. pose proof (no_pole r t T) as B.
  unfold worth. cbn [above below]. split; [|now field].
  intros Z. apply A. rewrite <- (Qmult_div_r _ _ B), Z. ring.
Qed.

End At.
End Ratios.
