(* Rows as data, and their meaning as ordinary arithmetic. *)
Module Linear.

(* [T c i] is c times variable i. Variables count from 2; index 1 stands for the number 1. *)
Inductive term := T (c : Q) (i : positive).
Definition form := list term.
Inductive row :=
| AtMost (f : form) (c : Q) | AtLeast (f : form) (c : Q) | Equals (f : form) (c : Q)
| Below (f : form) (c : Q) | Above (f : form) (c : Q) | Whole (i : positive)
| Conj (a b : row) | Disj (a b : row) | Always | Never.

(* A function on the positive numbers that is [blank] at most of them. *)
Inductive table (A : Type) := Empty | Node (even : table A) (here : A) (odd : table A).
Arguments Empty {A}.
Arguments Node {A}.

Fixpoint get {A} (blank : A) (t : table A) (i : positive) : A :=
  match t with
  | Empty => blank
  | Node l v r => match i with xH => v | xO i => get blank l i | xI i => get blank r i end
  end.

Fixpoint update {A} (blank : A) (change : A -> A) (i : positive) (t : table A) : table A :=
  let '(l, v, r) := match t with Empty => (Empty, blank, Empty) | Node l v r => (l, v, r) end in
  match i with
  | xH => Node l (change v) r
  | xO i => Node (update blank change i l) v r
  | xI i => Node l v (update blank change i r)
  end.

Lemma get_update {A} (blank : A) change i : forall t j, get blank (update blank change i t) j =
  if Pos.eqb i j then change (get blank t j) else get blank t j.
Proof. induction i as [i IH|i IH|]; intros [] []; cbn; rewrite ?IH; reflexivity. Qed.

Fixpoint fill (i : positive) (values : list Q) : table Q :=
  match values with [] => Empty | v :: rest => update 0 (fun _ => v) i (fill (Pos.succ i) rest) end.

Definition point (values : list Q) : positive -> Q :=
  let t := fill 2 values in fun i => match i with xH => 1 | _ => get 0 t i end.

(* [written] and [holds] unfold to the very terms that the statement is made of. *)
Definition number (c : Q) : Q :=
  match c with n # 1 => n # 1 | n # d => (n # 1) / (Z.pos d # 1) end.

Definition product (x : positive -> Q) (c : Q) (i : positive) : Q :=
  match i, c with
  | xH, _ => number c
  | _, 1%Z # 1 => x i
  | _, (-1)%Z # 1 => - x i
  | _, _ => number c * x i
  end.

Fixpoint continued (x : positive -> Q) (f : form) (sum : Q) : Q :=
  match f with
  | [] => sum
  | T (Z.neg n # d) i :: f => continued x f (sum - product x (Z.pos n # d) i)
  | T c i :: f => continued x f (sum + product x c i)
  end.

Definition written x (f : form) : Q :=
  match f with [] => 0 | T c i :: f => continued x f (product x c i) end.

Fixpoint meets x (r : row) : Prop :=
  match r with
  | AtMost f c => written x f <= number c
  | AtLeast f c => number c <= written x f
  | Equals f c => written x f == number c
  | Below f c => written x f < number c
  | Above f c => number c < written x f
  | Whole i => integer (x i)
  | Conj a b => meets x a /\ meets x b
  | Disj a b => meets x a \/ meets x b
  | Always => True
  | Never => False
  end.

Fixpoint holds x (rows : list row) : Prop :=
  match rows with [] => True | [r] => meets x r | r :: rows => meets x r /\ holds x rows end.

Fixpoint every (n : nat) (P : list Q -> Prop) : Prop :=
  match n with O => P [] | S n => forall v : Q, every n (fun vs => P (v :: vs)) end.

Fixpoint some (n : nat) (P : list Q -> Prop) : Prop :=
  match n with O => P [] | S n => exists v : Q, some n (fun vs => P (v :: vs)) end.

Lemma every_intro n : forall P : list Q -> Prop, (forall vs, P vs) -> every n P.
Proof. induction n; cbn; auto. Qed.

Lemma some_intro vs : forall P : list Q -> Prop, P vs -> some (length vs) P.
Proof. induction vs as [|v vs IH]; cbn; intros P H; [|exists v; apply IH]; exact H. Qed.

Lemma holds_all x rows : holds x rows <-> Forall (meets x) rows.
Proof.
  induction rows as [|r rows IH]; [split; constructor|].
  rewrite Forall_cons_iff, <- IH. destruct rows; cbn [holds]; tauto.
Qed.

Fixpoint value (x : positive -> Q) (f : form) : Q :=
  match f with [] => 0 | T c i :: f => Exact.add (c * x i) (value x f) end.

Lemma value_cons x c i f : value x (T c i :: f) == c * x i + value x f.
Proof. apply Exact.add_eq. Qed.

Lemma number_eq c : number c == c.
Proof. destruct c as [n []]; cbn [number]; try reflexivity; symmetry; apply Qmake_Qdiv. Qed.

Lemma product_eq vs c i : product (point vs) c i == c * point vs i.
Proof.
  assert (E : forall v, number c * v == c * v) by (intros; now rewrite number_eq).
  destruct i; [| |cbn [product point]; rewrite number_eq; ring];
    destruct c as [[|[]|[]] []]; cbn [product]; try apply E; ring.
Qed.

Lemma continued_eq vs f : forall sum, continued (point vs) f sum == sum + value (point vs) f.
Proof.
  induction f as [|[[[|n|n] d] i] f IH]; intros sum; cbn [continued]; [cbn [value]; ring|..];
    rewrite IH, value_cons, product_eq; try ring.
  change (Z.neg n # d) with (- (Z.pos n # d)). ring.
Qed.

Lemma written_eq vs f : written (point vs) f == value (point vs) f.
Proof.
  destruct f as [|[c i] f]; [reflexivity|].
  cbn [written]. now rewrite continued_eq, value_cons, product_eq.
Qed.

Lemma integer_eq a b : a == b -> integer a -> integer b.
Proof. intros E [z H]. exists z. now rewrite <- E. Qed.

Lemma integer_step a b c : integer a -> integer b -> integer c -> integer (a * b + c).
Proof.
  intros [x A] [y B] [z C]. exists (x * y + z)%Z.
  now rewrite A, B, C, inject_Z_plus, inject_Z_mult.
Qed.

Definition is_integer (q : Q) : bool := Qeq_bool q (inject_Z (Qnum q / Z.pos (Qden q))).

Lemma is_integer_ok q : is_integer q = true -> integer q.
Proof. intros H. eexists. apply Qeq_bool_eq, H. Qed.

(* Applies a rule [test = true -> claim], if its claim unfolds to the goal. *)
Ltac spelled P := eval cbv -[Qplus Qminus Qmult Qdiv Qopp Qle Qlt Qeq integer] in P.
Ltac by_rule rule :=
  lazymatch type of rule with ?test = true -> ?claim =>
    lazymatch goal with |- ?goal =>
      let a := spelled goal in let b := spelled claim in
      tryif constr_eq a b then idtac else fail "the statement differs from the rows as data"
    end;
    cut (test = true); [exact_no_check rule | Exact.run]
  end.

End Linear.
Import Linear (term(..), row(..)).
Strategy 1000 [Qplus Qminus Qmult Qdiv Qopp Qle Qlt Qeq integer].
