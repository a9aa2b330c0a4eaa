(* The lemmas follow from the claims above, which are the same with T at the origin, negated, and
   written out in coordinates. *)
Module Translation.
Import Squares Lemmas.

(* Adds a claim about these squares as seen from T. The claims' variables are in this order. *)
Ltac seen_from claim m n T R B Us Ws :=
  let x l k := eval cbn [nth] in (fst (nth k l T) - fst T) in
  let y l k := eval cbn [nth] in (snd (nth k l T) - snd T) in
  let each axis claim :=
    let b := axis [B] 0%nat in
    let u1 := axis Us 0%nat in let u2 := axis Us 1%nat in
    let u3 := axis Us 2%nat in let u4 := axis Us 3%nat in
    let w1 := axis Ws 0%nat in let w2 := axis Ws 1%nat in let w3 := axis Ws 2%nat in
    let w4 := axis Ws 3%nat in let w5 := axis Ws 4%nat in
    constr:(claim b u1 u2 u3 u4 w1 w2 w3 w4 w5) in
  let claim := each x claim in
  let claim := each y claim in
  generalize (claim (fst R - fst T) 0 0 (- fst T) (- snd T) (m - 1 - fst T) (n - 1 - snd T) I);
  cbn [fst snd].

(* Takes conjunctions and lists apart, down to facts about two or three squares. *)
Ltac take_apart :=
  cbn [packing] in *; unfold blocked, candidates in *;
  repeat match goal with
  | H : _ /\ _ |- _ => destruct H
  | H : Forall _ (_ :: _) |- _ => apply Forall_cons_iff in H
  | H : Exists _ (_ :: _) |- _ => apply Exists_cons in H
  end.

(* A choice in a claim, kept from [lra] until it is needed. *)
Definition deferred (P : Prop) : Prop := P.

(* Turns the conjunction C into comparisons and deferred choices. *)
Ltac unpack C :=
  lazymatch type of C with
  | _ /\ _ => let A := fresh in destruct C as [A C]; unpack A; unpack C
  | ?A \/ ?B => change (deferred (A \/ B)) in C
  | _ => idtac
  end.

(* Those comparisons contradict one of the facts. *)
Ltac against_one :=
  let attempt F :=
    unfold meet, apart, on_board, off_board, adjacent in F;
    cbn [sorted hd above below right_of left_of fst snd] in F; lra in
  match goal with
  | F : meet _ _ |- _ => attempt F
  | F : on_board _ _ _ |- _ => attempt F
  | F : off_board _ _ _ |- _ => attempt F
  | F : sorted _ |- _ => attempt F
  | F : adjacent _ _ |- _ => attempt F
  | F : apart _ _ |- _ => attempt F
  end.

(* Each option of C contradicts a fact, or each option of a fact contradicts a part of C. *)
Ltac refute C :=
  let rec each_option F :=
    lazymatch type of F with
    | _ \/ _ => destruct F as [F|F]; each_option F
    | Exists _ (_ :: _) => apply Exists_cons in F; each_option F
    | Exists _ [] => now apply Exists_nil in F
    | _ =>
      take_apart; first [against_one|match goal with D : deferred _ |- _ => red in D; refute D end]
    end in
  lazymatch type of C with
  | _ \/ _ => destruct C as [C|C]; refute C
  | _ =>
    first [unpack C; against_one
      |match goal with F : _ \/ _ |- _ => clear - C F; unpack C; each_option F end]
  end.

Lemma four_holds : four.
Proof.
  intros T B W1 W2 W3 W4 moves. subst moves. intros. take_apart.
  seen_from Formulas.claim_four 0 0 T T B [T] [W1; W2; W3; W4].
  intros Claim. refute Claim.
Qed.

Lemma reply_holds : reply.
Proof.
  intros m n T B W1 W2 W3 U1 U2 U3 U4 moves useless. subst moves useless. cbv beta. intros.
  take_apart.
  seen_from Formulas.claim_reply m n T T B [U1; U2; U3; U4] [W1; W2; W3].
  intros Claim. refute Claim.
Qed.

Lemma after_holds : after.
Proof.
  intros T B W1 W2. intros. take_apart.
  seen_from Formulas.claim_after 0 0 T T B [T] [W1; W2].
  intros Claim. refute Claim.
Qed.

Lemma side_holds : side.
Proof.
  intros m n T [x y] B W1 W2 W3 W4 W5 U1 U2 moves Adjacent. subst moves.
  assert (y = snd T) as -> by apply Adjacent. intros. take_apart.
  seen_from Formulas.claim_side m n T (x, snd T) B [U1; U2] [W1; W2; W3; W4; W5].
  intros Claim. refute Claim.
Qed.

Lemma merge_holds : merge.
Proof.
  intros T [x y] B W Adjacent. assert (y = snd T) as -> by apply Adjacent. intros.
  seen_from Formulas.claim_merge 0 0 T (x, snd T) B [T] [W].
  intros Claim. refute Claim.
Qed.

Theorem lemmas_hold : Lemmas.hold.
Proof.
  exact (conj four_holds (conj reply_holds (conj after_holds (conj side_holds merge_holds)))).
Qed.

End Translation.
