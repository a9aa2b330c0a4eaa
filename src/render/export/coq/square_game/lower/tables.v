(* Local games, and the check of their tables. A game has a triple of names for each threat: an end,
   the middle and the other end. Inner middles count as a whole move once they are lone. *)
Module Tables.
Import Sums Tiles.
Local Open Scope Z_scope.
Local Open Scope lazy_bool_scope.

Definition name := N.
Record triple := Triple { first_end : name; centre : name; second_end : name }.
Definition names (t : triple) : list name := [first_end t; centre t; second_end t].

(* The names that may still be active, and the triples that may still be threats. *)
Definition state := (list name * list triple)%type.

(* The move is the name that the constructor obstructs. A state without one is cold. *)
Record row := Row { at_state : state; potential : Z; heat : Z; move : option name }.

Record game := Game { triples : list triple; inner : list name; start : state; table : list row }.

(* The members of l at the set bits of the mask. *)
Fixpoint pick {A} (mask : Z) (l : list A) : list A :=
  match l with
  | [] => []
  | x :: l => if Z.odd mask then x :: pick (Z.div2 mask) l else pick (Z.div2 mask) l
  end.

(* A game as a certificate has it. A row is (names, triples, potential, heat, move), with sets as
   bits, and with -1 for no move. *)
Definition decode (triples : list triple) (inner : list name) (rows : list (Z * Z * Z * Z * Z)) :
  game :=
  let every := map N.of_nat (seq 0 32) in
  let row '(a, q, p, h, x) :=
    Row (pick a every, pick q triples) p h (if x <? 0 then None else Some (Z.to_N x)) in
  Game triples inner (filter (fun x => any (N.eqb x) (flat_map names triples)) every, triples)
    (map row rows).

Definition has (l : list name) (x : name) : bool := any (N.eqb x) l.

Lemma has_iff l x : has l x = true <-> In x l.
Proof.
  unfold has. rewrite any_iff. split; [now intros (y & I & ->%N.eqb_eq)|eauto using N.eqb_refl].
Qed.

Lemma has_not l x : negb (has l x) = true <-> ~ In x l.
Proof. now rewrite negb_true_iff, <- not_true_iff_false, has_iff. Qed.

Definition triple_dec (a b : triple) : {a = b} + {a <> b}.
Proof. decide equality; apply N.eq_dec. Defined.

Definition state_dec (a b : state) : {a = b} + {a <> b}.
Proof. decide equality; apply list_eq_dec; [apply triple_dec|apply N.eq_dec]. Defined.

(* The state after these names are taken. *)
Definition taken (s : state) (xs : list name) : state :=
  (filter (fun x => negb (has xs x)) (fst s),
   filter (fun t => negb (has xs (first_end t)) && negb (has xs (second_end t))) (snd s)).

(* The state after this name is obstructed. *)
Definition obstructed (s : state) (x : name) : state :=
  (fst (taken s [x]), filter (fun t => negb (centre t =? x)%N) (snd (taken s [x]))).

(* A quick test that rules out most other states. *)
Fixpoint alike (a b : list name) : bool :=
  match a, b with x :: a, y :: b => (x =? y)%N &&& alike a b | [], [] => true | _, _ => false end.

(* The table has a row for the state, which passes the test. *)
Definition listed (G : game) (s : state) (test : row -> bool) : bool :=
  any (fun r => alike (fst (at_state r)) (fst s) &&&
    if state_dec (at_state r) s then test r else false)
    (table G).

Lemma listed_row G s test : listed G s test = true ->
  exists r, In r (table G) /\ at_state r = s /\ test r = true.
Proof.
  intros (r & I & H)%any_iff. destruct (alike _ _), (state_dec (at_state r) s); try easy. eauto.
Qed.

(* The middle of t, with either of its ends or both. *)
Definition attack (t : triple) (first second : bool) : list name :=
  centre t :: (if first then [first_end t] else []) ++ (if second then [second_end t] else []).

Lemma in_attack x t first second : In x (attack t first second) <->
  x = centre t \/ first = true /\ x = first_end t \/ second = true /\ x = second_end t.
Proof. destruct first, second; cbn; intuition congruence. Qed.

(* The state changes if a block takes both ends of a threat, or an inner middle. *)
Definition matters (G : game) (s : state) t (first second : bool) : bool :=
  if first && second then if in_dec triple_dec t (snd s) then true else false
  else has (inner G) (centre t) && has (fst s) (centre t).

Definition is_lone (G : game) (s : state) t : bool :=
  has (inner G) (centre t) && has (fst s) (centre t) &&
  negb (has (fst s) (first_end t)) && negb (has (fst s) (second_end t)).

Definition is_middle (G : game) x : bool := any (fun t => (centre t =? x)%N) (triples G).

Section Check.
Context {U : units} (G : game).

(* The destructor gains at most the heat. *)
Definition check_attack (r : row) t (first second : bool) : bool :=
  let s := at_state r in
  let loss := only (first && has (fst s) (first_end t)) (2 * half)
    + only (second && has (fst s) (second_end t)) (2 * half) + only (has (fst s) (centre t)) half in
  if matters G s t first second
  then listed G (taken s (attack t first second))
    (fun r' => potential r + loss <=? potential r' + 2 * half + heat r)
  else true.

(* A cold state has no threat, and counts only lone middles. In another the move gains the heat,
   and it does no harm if its tile is already taken, which cannot happen to an inner middle. *)
Definition check_move (r : row) : bool :=
  let s := at_state r in
  match move r with
  | None =>
    (length (snd s) =? 0)%nat && (heat r =? half) &&
    (potential r <=? half * Z.of_nat (length (filter (is_lone G s) (triples G))))
  | Some x =>
    let price := if is_middle G x then half else 2 * half in
    has (fst s) x && any (fun t => has (names t) x) (triples G) &&
    listed G (obstructed s x)
      (fun r' => potential r + price + Z.max (heat r) (heat r') <=? potential r' + 2 * half) &&
    if has (inner G) x && is_middle G x then true
    else listed G (taken s [x]) (fun r' => potential r <=? potential r')
  end.

Definition check_row (r : row) : bool :=
  (half <=? heat r) && (heat r <=? hottest) && check_move r &&
  all (fun t => all (fun first => all (check_attack r t first) both) both) (triples G).

Definition check_game : bool :=
  all (fun t => all (has (fst (start G))) (names t) &&
    if in_dec triple_dec t (snd (start G)) then true else false) (triples G) &&
  all check_row (table G).

Hypothesis checked : check_game = true.

Lemma start_is_full t : In t (triples G) -> incl (names t) (fst (start G)) /\ In t (snd (start G)).
Proof.
  intros T. destruct (andb_prop _ _ checked) as [Full _], (andb_prop _ _ (each Full T))
    as [Names Triple].
  split; [|now destruct in_dec]. intros x X. apply has_iff, (each Names X).
Qed.

Lemma row_is_sound r : In r (table G) -> half <= heat r <= hottest /\ check_move r = true /\
  forall t first second, In t (triples G) -> check_attack r t first second = true.
Proof.
  intros I. destruct (andb_prop _ _ checked) as [_ Rows]. pose proof (each Rows I) as Row.
  unfold check_row in Row. rewrite !andb_true_iff in Row. destruct Row as [[Heat Move] Attacks].
  split; [lia|]. split; auto. intros t first second T.
  exact (each (each (each Attacks T) (in_both first)) (in_both second)).
Qed.

End Check.
End Tables.
