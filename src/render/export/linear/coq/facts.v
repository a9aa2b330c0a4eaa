(* A claim follows from the rows if they and its negation are refuted. *)
Module Facts.
Import Linear.

(* What is known in a case: rows, numbered from 1 as they became known; which variables are
   integers; the best bounds on each variable; and whether some of those have crossed. *)
Record facts := {
  next : positive; numbered : table row; wholes : table bool; limits : table (option Q);
  crossed : bool
}.

Definition fact (known : facts) : positive -> row := get Always (numbered known).
Definition is_whole (known : facts) : positive -> bool := get false (wholes known).
Definition side (lower : bool) (i : positive) : positive := if lower then xO i else xI i.
Definition limit (known : facts) lower i : option Q := get None (limits known) (side lower i).

(* The number v keeps the lower or upper bound e. *)
Definition keeps (lower : bool) (e v : Q) : Prop := if lower then e <= v else v <= e.
Definition keeps_bool (lower : bool) (e v : Q) := if lower then Qle_bool e v else Qle_bool v e.

Record true_at (x : positive -> Q) (known : facts) : Prop := {
  facts_hold : forall k, meets x (fact known k);
  wholes_hold : forall i, is_whole known i = true -> integer (x i);
  limits_hold : forall lower i e, limit known lower i = Some e -> keeps lower e (x i);
  not_crossed : crossed known = false
}.

Definition narrow (lower : bool) (i : positive) (e : Q) (known : facts) : facts :=
  if match limit known lower i with Some old => keeps_bool lower e old | None => false end
  then known
  else
    Build_facts (next known) (numbered known) (wholes known)
      (update None (fun _ => Some e) (side lower i) (limits known))
      match limit known (negb lower) i with
      | Some other => crossed known || negb (keeps_bool lower e other)
      | None => crossed known
      end.

Lemma narrow_ok x lower i e known :
  true_at x known -> keeps lower e (x i) -> true_at x (narrow lower i e known).
Proof.
  intros K E. unfold narrow.
  destruct (match limit known lower i with Some _ => _ | None => _ end); [exact K|].
  destruct K as [F W L C]. split; try assumption.
  - intros side' j e'. unfold limit. cbn [limits]. rewrite get_update.
    destruct (Pos.eqb_spec (side lower i) (side side' j)) as [S|]; [|apply L].
    intros [= <-]. destruct lower, side'; inversion S; now subst.
  - cbn [crossed]. rewrite C. destruct (limit _ _ _) eqn:O; [|reflexivity]. apply L in O.
    apply negb_false_iff. destruct lower; cbn in *; apply Qle_bool_iff; lra.
Qed.

Definition is_positive (q : Q) : bool := negb (Qle_bool q 0).

(* A bound on a form with one variable is a bound on that variable. *)
Definition bounded (lower : bool) (f : form) (c : Q) (known : facts) : facts :=
  match f with
  | [T a i] =>
    if is_positive a then narrow lower i (Qred (c / a)) known
    else if negb (Qle_bool 0 a) then narrow (negb lower) i (Qred (c / a)) known
    else known
  | _ => known
  end.

Lemma bounded_ok vs lower f c known : true_at (point vs) known ->
  keeps lower (number c) (written (point vs) f) -> true_at (point vs) (bounded lower f c known).
Proof.
  intros K E. destruct f as [|[a i] []]; try exact K. unfold bounded, is_positive.
  destruct (negb (Qle_bool a 0)) eqn:A; [|clear A; destruct (negb _) eqn:A; [|exact K]];
    Exact.facts; assert (a * (c / a) == c) by (apply Qmult_div_r; lra);
    apply narrow_ok; try exact K; destruct lower; cbn [keeps negb written continued] in *;
    rewrite product_eq, number_eq in E; rewrite Qred_correct; nra.
Qed.

Definition noted (r : row) (known : facts) : facts :=
  let '(Build_facts k rows whole ends cross) := known in
  Build_facts (Pos.succ k) (update Always (fun _ => r) k rows) whole ends cross.

Lemma noted_ok x r known : true_at x known -> meets x r -> true_at x (noted r known).
Proof.
  destruct known as [k]. intros [F W L C] R. split; try assumption.
  intros j. unfold fact. cbn [noted numbered]. rewrite get_update.
  destruct (Pos.eqb k j); [exact R | apply F].
Qed.

Definition marked (i : positive) (known : facts) : facts :=
  let '(Build_facts k rows whole ends cross) := known in
  Build_facts k rows (update false (fun _ => true) i whole) ends cross.

Lemma marked_ok x i known : true_at x known -> integer (x i) -> true_at x (marked i known).
Proof.
  destruct known. intros [F W L C] R. split; try assumption.
  intros j. unfold is_whole. cbn [marked wholes]. rewrite get_update.
  destruct (Pos.eqb_spec i j) as [<-|]; [auto | apply W].
Qed.

(* Each part of a [Conj] gets a number of its own. *)
Fixpoint assume (known : facts) (r : row) : facts :=
  match r with
  | Conj a b => assume (assume known a) b
  | Always => known
  | Whole i => marked i known
  | AtLeast f c => noted r (bounded true f c known)
  | AtMost f c => noted r (bounded false f c known)
  | Equals f c => noted r (bounded true f c (bounded false f c known))
  | _ => noted r known
  end.

Lemma assume_ok vs r : forall known,
  true_at (point vs) known -> meets (point vs) r -> true_at (point vs) (assume known r).
Proof.
  induction r; intros known K R; cbn [assume]; auto using noted_ok, marked_ok, bounded_ok.
  - apply noted_ok, R. repeat apply bounded_ok; cbn [keeps meets] in *; auto; lra.
  - destruct R. auto.
Qed.

(* At first it is only known that index 1 stands for the number 1. *)
Definition nothing : facts :=
  narrow true 1 1 (narrow false 1 1 (Build_facts 1 Empty Empty Empty false)).

Definition given (rows : list row) : facts := fold_left assume rows nothing.

Lemma given_ok vs rows : holds (point vs) rows -> true_at (point vs) (given rows).
Proof.
  intros R%holds_all. unfold given.
  assert (K : true_at (point vs) nothing) by (do 2 (apply narrow_ok; [|easy]); now split).
  revert K. generalize nothing. induction R; cbn [fold_left]; auto using assume_ok.
Qed.

(* A test that only contradictory facts pass. Each rule below makes one from its data, and perhaps
   from other refutations, so that a certificate is a tree of rules. *)
Record refutation := {
  refutes : facts -> bool;
  sound : forall vs known, refutes known = true -> ~ true_at (point vs) known
}.

(* A long chain of rules, each of which still lacks its last refutation. *)
Definition Steps (steps : list (refutation -> refutation)) (last : refutation) : refutation :=
  fold_right (fun step rest => step rest) last steps.

Fixpoint negation (r : row) : row :=
  match r with
  | AtMost f c => Above f c
  | AtLeast f c => Below f c
  | Equals f c => Disj (Below f c) (Above f c)
  | Below f c => AtLeast f c
  | Above f c => AtMost f c
  | Conj a b => Disj (negation a) (negation b)
  | Disj a b => Conj (negation a) (negation b)
  | Always => Never
  | Whole _ | Never => Always
  end.

Lemma either_way x r : meets x r \/ meets x (negation r).
Proof.
  induction r; cbn [negation meets]; try tauto;
    destruct (Q_dec (written x f) (number c)) as [[]|]; lra.
Qed.

Lemma by_contradiction vs known r p : refutes p (assume known (negation r)) = true ->
  true_at (point vs) known -> meets (point vs) r.
Proof.
  intros H K. destruct (either_way (point vs) r) as [R|R]; [exact R|].
  destruct (sound p vs _ H). now apply assume_ok.
Qed.

Theorem implies n rows claim p : refutes p (assume (given rows) (negation claim)) = true ->
  every (N.to_nat n) (fun vs => let x := point vs in holds x rows -> meets x claim).
Proof.
  intros H. apply every_intro. intros vs x R%given_ok. exact (by_contradiction _ _ _ _ H R).
Qed.

Theorem infeasible n rows p : refutes p (given rows) = true ->
  every (N.to_nat n) (fun vs => ~ holds (point vs) rows).
Proof. intros H. apply every_intro. intros vs R%given_ok. exact (sound p _ _ H R). Qed.

End Facts.
Import Facts (Steps).
