(* A program for every n as data, and its meaning as ordinary arithmetic. *)
Module Family.

(* [Index k] is the index of the k-th loop around it, counted from 0 and from the inside. *)
Inductive index :=
| Literal (z : Z) | TheN | Index (k : nat)
| Plus (a b : index) | Minus (a b : index) | Times (z : Z) (a : index).

Inductive test :=
| Le (a b : index) | Lt (a b : index) | Eq (a b : index)
| Both (a b : test) | OneOf (a b : test) | Not (a : test).

(* The key of an unknown is the number of its family, then its indices, then zeros to fill it up.
   Only the certificate for a single n has terms that are [Listed]. *)
Inductive term :=
| Number (q : Q) | Whole (i : index) | Unknown (key : list index)
| Add (a b : term) | Sub (a b : term) | Mul (a b : term) | Div (a b : term) | Neg (a : term)
| Pow (a : term) (i : index) | Sum (low high : index) (a : term) | If (c : test) (a b : term)
| Listed (entries : list (list Z * Q)) (key : list index).

Inductive relation := AtLeast | AtMost | Equals.
Inductive condition :=
| Each (low high : index) (c : condition)
| Row (guard : option test) (left : term) (how : relation) (right : term).

Fixpoint same_key (a b : list Z) : bool :=
  match a, b with
  | [], [] => true
  | i :: a, j :: b => if (i =? j)%Z then same_key a b else false
  | _, _ => false
  end.

Lemma same_key_spec a : forall b, reflect (a = b) (same_key a b).
Proof.
  induction a as [|i a IH]; intros [|j b]; cbn; try now constructor.
  destruct (Z.eqb_spec i j), (IH b); constructor; congruence.
Qed.

Definition entry (entries : list (list Z * Q)) (key : list Z) : Q :=
  match find (fun e => same_key (fst e) key) entries with Some e => snd e | None => 0 end.

(* These unfold to the very terms that the statement is made of. *)
Section Meaning.
Variables (n : Z) (x : list Z -> Q).

Fixpoint whole (loops : list Z) (i : index) : Z :=
  match i with
  | Literal z => z
  | TheN => n
  | Index k => nth k loops 0
  | Plus a b => whole loops a + whole loops b
  | Minus a b => whole loops a - whole loops b
  | Times z a => z * whole loops a
  end%Z.

Fixpoint passes (loops : list Z) (c : test) : bool :=
  match c with
  | Le a b => (whole loops a <=? whole loops b)%Z
  | Lt a b => (whole loops a <? whole loops b)%Z
  | Eq a b => (whole loops a =? whole loops b)%Z
  | Both a b => passes loops a && passes loops b
  | OneOf a b => passes loops a || passes loops b
  | Not a => negb (passes loops a)
  end.

Fixpoint value (loops : list Z) (t : term) : Q :=
  match t with
  | Number q => q
  | Whole i => whole loops i
  | Unknown key => x (map (whole loops) key)
  | Add a b => value loops a + value loops b
  | Sub a b => value loops a - value loops b
  | Mul a b => value loops a * value loops b
  | Div a b => value loops a / value loops b
  | Neg a => - value loops a
  | Pow a i => value loops a ^ whole loops i
  | Sum low high a => sum (whole loops low) (whole loops high) (fun j => value (j :: loops) a)
  | If c a b => if passes loops c then value loops a else value loops b
  | Listed entries key => entry entries (map (whole loops) key)
  end.

Definition related (how : relation) (a b : Q) : Prop :=
  match how with AtLeast => b <= a | AtMost => a <= b | Equals => a == b end.

Fixpoint meets (loops : list Z) (c : condition) : Prop :=
  match c with
  | Each low high c =>
    forall j, (whole loops low <= j <= whole loops high)%Z -> meets (j :: loops) c
  | Row None a how b => related how (value loops a) (value loops b)
  | Row (Some c) a how b => passes loops c = true -> related how (value loops a) (value loops b)
  end.

Fixpoint holds (all : list condition) : Prop :=
  match all with [] => True | [c] => meets [] c | c :: all => meets [] c /\ holds all end.

Lemma holds_all all : holds all <-> Forall (meets []) all.
Proof.
  induction all as [|c all IH]; [split; constructor|].
  rewrite Forall_cons_iff, <- IH. destruct all; cbn [holds]; tauto.
Qed.

End Meaning.

(* The two things that are proved about a program. *)
Definition bounded (all : list condition) (claim : condition) (n : Z) : Prop :=
  forall x, holds n x all -> meets n x [] claim.
Definition attained (all : list condition) (claim : condition) (n : Z) : Prop :=
  exists x, holds n x all /\ meets n x [] claim.

Definition origin : list Z -> Q := fun _ => 0.

(* The side of a row that is to be greater, less the other. It is 0 where the guard fails. *)
Definition gap (guard : option test) (a : term) (how : relation) (b : term) : term :=
  let difference := match how with AtMost => Sub b a | _ => Sub a b end in
  match guard with Some c => If c difference (Number 0) | None => difference end.

Lemma meets_gap n x loops guard a how b : meets n x loops (Row guard a how b) <->
  related (match how with Equals => Equals | _ => AtLeast end)
    (value n x loops (gap guard a how b)) 0.
Proof.
  destruct guard as [c|], how; cbn [meets gap value related]; try destruct (passes n loops c);
    split; intros H; try specialize (H eq_refl); try easy; intros; lra.
Qed.

(* Closes the goal by a fact that unfolds to it. *)
Ltac spelled P := eval cbv -[Qplus Qminus Qmult Qdiv Qopp Qpower Qle Qeq inject_Z sum
  Z.add Z.sub Z.mul Z.le Z.leb Z.ltb Z.eqb andb orb negb] in P.
Ltac by_unfolding fact :=
  let claim := type of fact in
  lazymatch goal with |- ?goal =>
    let a := spelled goal in let b := spelled claim in
    tryif constr_eq a b then exact_no_check fact
    else fail "the statement differs from the program as data"
  end.

End Family.
Import Family (index(..), test(..), term(..), relation(..), condition(..)).
Strategy 1000 [Qplus Qminus Qmult Qdiv Qopp Qpower Qle Qeq inject_Z sum Z.add Z.sub Z.mul Z.le].
