(* A strategy graph. At a node the opponent is about to take a cell, and each cell has an answer:
   the holder's cells, and then a leaf or an earlier node that stands for the position. *)
Module Graph.
Import Names Invariant.

Inductive sequel := Leaf (pairs : list (string * string)) | Goto (node symmetry : N).
Inductive answer := Answer (taken : list string) (next : sequel).
Inductive node :=
  Node (queue : list player) (s : position) (answers : list (string * answer)) (otherwise : answer).

Section Board.
Variable cells : list string.
Variable sets : list (list string).
Variable who : player.

(* Each is a list of the images of the cells. It need only be one to one. *)
Variable symmetries : list (list string).

Variable leaf : list player -> position -> list (string * string) -> bool.
Hypothesis Leaves : forall queue s pairs, leaf queue s pairs = true -> wins cells sets who queue s.

Definition one_to_one (images : list string) : bool :=
  let h := mapping cells images in let back := mapping images cells in
  forallb (fun y => String.eqb (back (h y)) y) cells.

Definition same_queue : forall a b : list player, {a = b} + {a <> b}.
Proof. apply list_eq_dec. decide equality. Defined.

Definition arrives (known : N -> option node) (next : sequel) queue (s : position) : bool :=
  match next with
  | Leaf pairs => leaf queue s pairs
  | Goto index symmetry =>
    match known index, nth_error symmetries (N.to_nat symmetry), queue with
    | Some (Node order t _ _), Some images, _ :: _ =>
      let better := Dominance.is_better cells sets (mapping cells images) in
      if same_queue order queue then match who with Maker => better s t | Breaker => better t s end
      else false
    | _, _, _ => false
    end
  end.

Fixpoint follows known (taken : list string) (next : sequel) queue (s : position) : bool :=
  match taken, queue with
  | [], _ => arrives known next queue s
  | x :: taken, p :: rest =>
    same p who && has (open cells s) x && follows known taken next (rest ++ [p]) (take p x s)
  | _, [] => false
  end.

Definition answered (known : N -> option node) (_ : N) (n : node) : bool :=
  match n with
  | Node (p :: rest) s answers otherwise =>
    let is_answered x :=
      let (taken, next) := lookup answers otherwise x in
      follows known taken next (rest ++ [p]) (take p x s) in
    match open cells s with
    | [] => false
    | challenges => negb (same p who) && forallb is_answered challenges
    end
  | _ => false
  end.

Definition holds (_ : N) (n : node) : Prop :=
  let (queue, s, _, _) := n in wins cells sets who queue s.

Lemma follows_wins known taken next : forallb one_to_one symmetries = true ->
  Strategy.sound holds known ->
  forall queue s, follows known taken next queue s = true -> wins cells sets who queue s.
Proof.
  intros Symmetries Known. induction taken as [|x taken IH]; intros queue s; cbn [follows].
  - destruct next as [pairs|index symmetry]; [apply Leaves|]. cbn [arrives].
    destruct (known index) as [[order t answers otherwise]|] eqn:K; [apply Known in K|easy].
    destruct (nth_error _ _) as [images|] eqn:I, queue as [|p rest]; try easy.
    destruct (same_queue _ _) as [->|]; [|easy]. apply nth_error_In, (Exact.each Symmetries) in I.
    pose proof (fun y Y => proj1 (String.eqb_eq _ y) (Exact.each I Y)) as Back. cbn in K.
    destruct who; intros B%Dominance.is_better_spec;
      [apply (Dominance.maker_wins _ _ _ _ Back _ s t) |
        apply (Dominance.breaker_wins _ _ _ _ Back _ t s)];
      easy.
  - destruct queue as [|p rest]; [easy|]. intros [[P X%has_yes%open_free]%andb_prop W%IH]%andb_prop.
    assert (p = who) as -> by now destruct p, who. now apply some_move with x.
Qed.

Definition check (nodes : list (N * node)) (root : answer) queue (s : position) : bool :=
  let (taken, next) := root in
  forallb one_to_one symmetries &&
  follows (Strategy.proved N.succ_pos N.eq_dec answered nodes) taken next queue s.

Theorem holder_wins nodes root queue s :
  check nodes root queue s = true -> wins cells sets who queue s.
Proof.
  destruct root as [taken next]. intros [Symmetries F]%andb_prop. revert F.
  apply follows_wins, Strategy.ends; [exact Symmetries|]. clear queue s taken next.
  intros known index [[|p rest] s answers otherwise] Known; [easy|]. cbn [answered holds].
  pose proof (open_free cells s) as Open. destruct (open cells s) as [|any others]; [easy|].
  intros [P A]%andb_prop. apply every_move.
  - now destruct p, who.
  - exists any. apply Open, in_eq.
  - intros x X%Open%(Exact.each A). destruct (lookup _ _ x). revert X. now apply follows_wins.
Qed.

End Board.

(* At Maker's leaves he owns a set. *)
Definition built sets (queue : list player) (s : position) (_ : list (string * string)) : bool :=
  if queue then false else existsb (forallb (has (maker s))) sets.

Lemma built_wins cells sets queue s pairs :
  built sets queue s pairs = true -> wins cells sets Maker queue s.
Proof.
  destruct queue; [easy|]. intros (A & S & M%has_all)%existsb_exists.
  apply Dominance.made_wins; [easy|now exists A].
Qed.

End Graph.
Import Graph (sequel(..), answer(..), node(..)).
