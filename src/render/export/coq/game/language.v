Definition rational (v : value) : Q := match v with Number q => q | _ => 0 end.

Definition integer (v : value) : Z := Qfloor (rational v).

Definition number (q : Q) : value := Number match Qden q with xH => q | _ => Qred q end.

Definition holds (v : value) : bool := match v with Truth b => b | _ => false end.

Definition items (v : value) : list value :=
  match v with Tuple l | Collection l | Table l _ => l | _ => [] end.

(* An item of a collection that a pattern takes apart. *)
Definition part (v : value) (i : nat) : value := nth i (items v) (whole 0).

(* The order of values. Collections are compared as words are in a dictionary. *)
Definition species (v : value) : nat :=
  match v with
  | Number _ => 0 | Truth _ => 1 | Label _ => 2 | Tuple _ => 3 | Collection _ => 4
  | Table _ _ => 5 | Position rule _ => 6 + rule
  end.
Fixpoint order (a b : value) : comparison :=
  let fix orders (k l : list value) :=
    match k, l with
    | x :: k, y :: l => match order x y with Eq => orders k l | other => other end
    | [], [] => Eq | [], _ => Lt | _, [] => Gt
    end in
  match a, b with
  | Number p, Number q => p ?= q
  | Truth p, Truth q => Bool.compare p q
  | Label p, Label q => String.compare p q
  | Tuple k, Tuple l | Collection k, Collection l => orders k l
  | Table k e, Table l f => match orders k l with Eq => orders e f | other => other end
  | Position r k, Position s l => match Nat.compare r s with Eq => orders k l | other => other end
  | _, _ => Nat.compare (species a) (species b)
  end.

Definition equal (a b : value) : bool := match order a b with Eq => true | _ => false end.

Definition less (a b : value) : bool := match order a b with Lt => true | _ => false end.

Definition at_most (a b : value) : bool := negb (less b a).

Definition member (a b : value) : bool :=
  match find (equal a) (items b) with Some _ => true | None => false end.

Definition subset (a b : value) : bool := forallb (fun x => member x b) (items a).

Definition plus (a b : value) : value := number (rational a + rational b).

Definition minus (a b : value) : value := number (rational a - rational b).

Definition times (a b : value) : value := number (rational a * rational b).

Definition over (a b : value) : value := number (rational a / rational b).

Definition power (a b : value) : value := number (rational a ^ integer b).

Definition floor (a : value) : value := whole (integer a).

Definition ceil (a : value) : value := whole (Qceiling (rational a)).

Definition quotient (a b : value) : value := floor (over a b).

Definition remainder (a b : value) : value := minus a (times (quotient a b) b).

Definition abs (a : value) : value := if less a (whole 0) then minus (whole 0) a else a.

Definition gcd (a b : value) : value := whole (Z.gcd (integer a) (integer b)).

Definition range (a b : value) : value :=
  let offsets := seq 0 (Z.to_nat (integer b - integer a + 1)) in
  Collection (map (fun i => whole (integer a + Z.of_nat i)) offsets).

(* One run of [body] for each item, with the results in a row. *)
Definition each {A} (collection : value) (body : value -> list A) : list A :=
  flat_map body (items collection).

Definition sum (l : list value) : value := fold_left plus l (whole 0).

Definition prod (l : list value) : value := fold_left times l (whole 1).

Definition min (l : list value) : value :=
  fold_left (fun a b => if less b a then b else a) l (hd (whole 0) l).

Definition max (l : list value) : value :=
  fold_left (fun a b => if less a b then b else a) l (hd (whole 0) l).

Definition all (l : list value) : value := Truth (forallb holds l).

Definition any (l : list value) : value := Truth (existsb holds l).

Definition size (l : list value) : value := whole (Z.of_nat (length l)).

Definition count (l : list value) : value := size (filter holds l).

Definition factorial (n : value) : value := prod (items (range (whole 1) n)).

Definition binom (n k : value) : value :=
  if less k (whole 0) then whole 0
  else prod (each (range (whole 1) k) (fun i => [over (plus (minus n k) i) i])).

(* Puts [x] into a rising list, a second time only if items may [recur]. *)
Fixpoint place (recur : bool) (x : value) (l : list value) : list value :=
  match l with
  | [] => [x]
  | y :: rest =>
    match order x y with
    | Lt => x :: l | Eq => if recur then x :: l else l | Gt => y :: place recur x rest
    end
  end.

Definition sort (l : list value) : value := Tuple (fold_right (place true) [] l).

Definition set_of (l : list value) : value := Collection (fold_right (place false) [] l).

Definition union (a b : value) : value := set_of (items a ++ items b).

Definition intersect (a b : value) : value := set_of (filter (fun x => member x b) (items a)).

Definition without (a b : value) : value := set_of (filter (fun x => negb (member x b)) (items a)).

(* [a[i]]: lists count from 1. *)
Definition entry (a i : value) : value :=
  match a with
  | Table keys entries =>
    match find (fun row => equal (fst row) i) (combine keys entries) with
    | Some row => snd row
    | None => whole 0
    end
  | _ => nth (Z.to_nat (integer i - 1)) (items a) (whole 0)
  end.

Definition reverse (a : value) : value := Tuple (rev (items a)).

Definition append (a x : value) : value := Tuple (items a ++ [x]).

(* The list [a], with [new] for the [dropped] items from the place [i] on. *)
Definition splice (a i : value) (dropped : nat) (new : list value) : value :=
  let kept := Z.to_nat (integer i - 1) in
  Tuple (firstn kept (items a) ++ new ++ skipn (kept + dropped) (items a)).

Definition insert_at (a i x : value) : value := splice a i 0 [x].

Definition replace_at (a i x : value) : value := splice a i 1 [x].

Definition remove_at (a i : value) : value := splice a i 1 [].

Definition index_of (a x : value) : value :=
  min (filter (fun i => equal (entry a i) x) (items (range (whole 1) (size (items a))))).

(* The ways to keep [k] items of a list. *)
Fixpoint choices (l : list value) (k : nat) : list (list value) :=
  match k, l with
  | O, _ => [[]]
  | _, [] => []
  | S fewer, x :: rest => map (cons x) (choices rest fewer) ++ choices rest k
  end.

Definition subsets_of_size (a k : value) : value :=
  if less k (whole 0) then Tuple []
  else Tuple (map Collection (choices (items (set_of (items a))) (Z.to_nat (integer k)))).

Definition subsets (a : value) : value :=
  Tuple (each (range (whole 0) (size (items a))) (fun k => items (subsets_of_size a k))).

Definition tuples (a k : value) : value :=
  let longer := flat_map (fun start => each a (fun x => [append start x])) in
  Tuple (Nat.iter (Z.to_nat (integer k)) longer [Tuple []]).

Definition permutations (a : value) : value :=
  let with_item x l :=
    each (range (whole 0) (size (items l))) (fun i => [insert_at l (plus i (whole 1)) x]) in
  Tuple (items (set_of (fold_right (fun x => flat_map (with_item x)) [Tuple []] (items a)))).

(* The first of the candidates, each a score with its item, that no other is [better] than. *)
Definition best (better : value -> value -> bool) (candidates : list (value * value)) : value :=
  let keep a b := if better (fst b) (fst a) then b else a in
  snd (fold_left keep candidates (hd (whole 0, whole 0) candidates)).

(* How deep a definition may call itself. *)
Definition deepest : nat := 100 * 100.

(* What a listing says of a position. At any other, nobody can force anything. *)
Definition listed_in (listing : list (value * node)) (p : value) : node :=
  match find (fun row => equal (fst row) p) listing with
  | Some row => snd row
  | None => Node Chance false 0 [Move p 0 0 0]
  end.
