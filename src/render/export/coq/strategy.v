From Coq Require FMapPositive.

(* The strategy rule. A certificate lists positions, each with a claim. A game says how to test a
   claim: every challenge at the position must have an answer that leads to a known claim. *)
Module Strategy.
Import FMapPositive.
Section Rows.
Context {position claim : Type}.

(* Any function serves as a key. The fewer positions share one, the faster they are found. *)
Variable key : position -> positive.
Variable same : forall p q : position, {p = q} + {p <> q}.

Definition table := PositiveMap.t (list (position * claim)).

Definition bucket (t : table) (k : positive) : list (position * claim) :=
  match PositiveMap.find k t with Some rows => rows | None => [] end.

Definition look_up (t : table) (p : position) : option claim :=
  let is_for_p row := if same (fst row) p then true else false in
  option_map snd (List.find is_for_p (bucket t (key p))).

Definition insert (t : table) (row : position * claim) : table :=
  let k := key (fst row) in PositiveMap.add k (row :: bucket t k) t.

Definition sound (Holds : position -> claim -> Prop) (known : position -> option claim) : Prop :=
  forall p c, known p = Some c -> Holds p c.

Lemma sound_empty Holds : sound Holds (look_up (PositiveMap.empty _)).
Proof. intros p c. unfold look_up, bucket. now rewrite PositiveMap.gempty. Qed.

Lemma sound_insert (Holds : _ -> _ -> Prop) t p c :
  sound Holds (look_up t) -> Holds p c -> sound Holds (look_up (insert t (p, c))).
Proof.
  intros S H q d. specialize (S q d). unfold look_up, insert in *. cbn [fst]. unfold bucket at 1.
  destruct (Pos.eq_dec (key q) (key p)) as [E|N]; [|now rewrite PositiveMap.gso].
  rewrite E in *. rewrite PositiveMap.gss. cbn. destruct (same p q) as [<-|]; [|exact S].
  now intros [= <-].
Qed.

(* [answered known p c] tests the claim [c] at [p], by the claims that are [known]. *)
Variable answered : (position -> option claim) -> position -> claim -> bool.

(* The rows that pass, if each may rest only on those before it. *)
Definition proved (rows : list (position * claim)) : position -> option claim :=
  let extend t row := if answered (look_up t) (fst row) (snd row) then insert t row else t in
  look_up (fold_left extend rows (PositiveMap.empty _)).

(* The rule for plays that must end. *)
Theorem ends (Holds : position -> claim -> Prop) :
  (forall known p c, sound Holds known -> answered known p c = true -> Holds p c) ->
  forall rows, sound Holds (proved rows).
Proof.
  intros Step rows. unfold proved. generalize (sound_empty Holds).
  generalize (PositiveMap.empty (list (position * claim))).
  induction rows as [|[p c] rows IH]; intros t S; [exact S|]. apply IH. cbn [fst snd].
  destruct (answered _ p c) eqn:A; eauto using sound_insert.
Qed.

(* All the rows, each of which may rest on any. *)
Definition listed (rows : list (position * claim)) : position -> option claim :=
  look_up (fold_right (fun row t => insert t row) (PositiveMap.empty _) rows).

Definition closed (rows : list (position * claim)) : bool :=
  let known := listed rows in forallb (fun row => answered known (fst row) (snd row)) rows.

Lemma listed_in rows : sound (fun p c => In (p, c) rows) (listed rows).
Proof.
  induction rows as [|[p c] rows IH]; [apply sound_empty|].
  apply sound_insert; [|now left]. intros q d H. right. now apply IH.
Qed.

(* The rule for plays that may go on for ever: they stay among the rows. *)
Theorem stays rows :
  closed rows = true -> sound (fun p c => answered (listed rows) p c = true) (listed rows).
Proof. intros C p c I%listed_in. exact (Exact.each C I). Qed.

End Rows.

(* The digits of [n], and then those of [rest]: a way to make keys. *)
Fixpoint before (n rest : positive) : positive :=
  match n with xH => rest~1 | xO n => (before n rest)~0 | xI n => (before n rest)~1 end.

(* As [existsb], but it stops at the first answer. *)
Fixpoint some {A} (test : A -> bool) (l : list A) : bool :=
  match l with [] => false | a :: l => if test a then true else some test l end.

Lemma some_spec {A} (test : A -> bool) l : some test l = true <-> exists a, In a l /\ test a = true.
Proof.
  replace (some test l) with (existsb test l); [apply existsb_exists|].
  induction l as [|a l IH]; cbn; [|rewrite IH]; reflexivity.
Qed.

End Strategy.
