(* Terms that are not negative by their very shape. *)
Module Evident.
Import Family.

(* [Quotient first p q] is p/q for polynomials in n - first, by their coefficients from the constant
   on. It is the only shape that needs n >= first. Of the others, [Fact c] is c, [Growth b c] is
   (b - 1) (b^c - 1) and [Bernoulli b c] is b^c - 1 - c (b - 1), each where c >= 0 and else 0. *)
Inductive evident :=
| Quotient (above below : list N) | Fact (c : index) | Square (a : index) | Pronic (a : index)
| Power (b : evident) (c : index) | Growth (b : evident) (c : index)
| Bernoulli (b : evident) (c : index)
| Total (a b : evident) | Product (a b : evident) | Where (c : test) (a : evident)
| Sizes (entries : list (list Z * Q)) (key : list index).

Definition Zero : evident := Quotient [] [1%N].

Fixpoint polynomial (t : term) (coefficients : list N) : term :=
  match coefficients with
  | [] => Number 0
  | c :: rest => Add (Number (Z.of_N c)) (Mul t (polynomial t rest))
  end.

Fixpoint written (first : Z) (e : evident) : term :=
  let less_1 a := Sub a (Number 1) in
  let given c a := If (Le (Literal 0) c) a (Number 0) in
  match e with
  | Quotient p q =>
    let t := Whole (Minus TheN (Literal first)) in Div (polynomial t p) (polynomial t q)
  | Fact c => given c (Whole c)
  | Square a => Mul (Whole a) (Whole a)
  | Pronic a => Mul (Whole a) (Whole (Plus a (Literal 1)))
  | Power b c => Pow (written first b) c
  | Growth b c => let b := written first b in given c (Mul (less_1 b) (less_1 (Pow b c)))
  | Bernoulli b c =>
    let b := written first b in given c (Sub (less_1 (Pow b c)) (Mul (Whole c) (less_1 b)))
  | Total a b => Add (written first a) (written first b)
  | Product a b => Mul (written first a) (written first b)
  | Where c a => If c (written first a) (Number 0)
  | Sizes entries key => Listed (filter (fun e => Qle_bool 0 (snd e)) entries) key
  end.

Lemma whole_sign (z : Z) : (0 <= z)%Z -> 0 <= z.
Proof. now rewrite Zle_Qle. Qed.

Lemma powers b (c : Z) : 0 <= b -> (0 <= c)%Z ->
  0 <= (b - 1) * (b ^ c - 1) /\ 0 <= b ^ c - 1 - c * (b - 1).
Proof.
  intros B. revert c. apply natlike_ind; [change (b ^ 0) with 1; change (inject_Z 0) with 0; lra|].
  intros c C [G L]. unfold Z.succ. rewrite Qpower.Qpower_plus', inject_Z_plus by lia.
  change (b ^ 1) with b. change (inject_Z 1) with 1.
  assert (0 <= b * ((b - 1) * (b ^ c - 1))) by now apply Qmult_le_0_compat.
  assert (0 <= (b - 1) * (b - 1)) by (generalize (b - 1); intros; nra). lra.
Qed.

Theorem evident_sound first n x loops e : (first <= n)%Z -> 0 <= value n x loops (written first e).
Proof.
  intros N. induction e; cbn [written value passes whole];
    try destruct (Z.leb_spec 0 (whole n loops c));
    try easy; try (now apply powers).
  - assert (P : forall p, 0 <= value n x loops (polynomial (Whole (Minus TheN (Literal first))) p)).
    { induction p as [|c p IH]; [easy|]. cbn [polynomial value whole].
      pose proof (whole_sign (Z.of_N c) (N2Z.is_nonneg c)).
      assert (0 <= (n - first)%Z) by (apply whole_sign; lia). nra. }
    apply Qmult_le_0_compat, Qinv_le_0_compat; apply P.
  - now apply whole_sign.
  - nra.
  - rewrite <- inject_Z_mult. apply whole_sign. nia.
  - now apply Qpower.Qpower_0_le.
  - now apply Qpower.Qpower_0_le.
  - lra.
  - nra.
  - now destruct (passes n loops c).
  - unfold entry. destruct (find _ _) eqn:F; [|easy].
    apply find_some in F as [[_ S]%filter_In _]. now apply Qle_bool_iff.
Qed.

End Evident.
Import Evident (evident(..), Zero).
