(* An endless game. A potential shows that the sum of some charge on the moves stays bounded, and
   such charges may be added up. *)
Module Mean.
Import Turn.
Section Game.
Variable rules : value -> node.
Variable rows : list (value * claim).
Variable start : value.

Notation known := (Strategy.listed Keys.key Keys.same rows).

Definition falls (who : player) (charge : move -> Q) (level : value -> Q) : Prop :=
  forall p c draw, known p = Some c -> In draw (challenges who (rules p) (fst c)) ->
    proper known draw = true /\ weighted (fun m => charge m + level (to m) - level p) draw <= 0.

(* The [level] is the potential. It has a floor, as the rows are finitely many. *)
Definition bounded (who : player) (charge : move -> Q) : Prop :=
  known start <> None /\ exists level, falls who charge level.

Lemma floor_exists (level : value -> Q) :
  exists low, forall p c, known p = Some c -> low <= level p.
Proof.
  assert (exists low, forall row, In row rows -> low <= level (fst row)) as [low L].
  { induction rows as [|row others [low L]]; [now exists 0|].
    destruct (Qlt_le_dec low (level (fst row))); [exists low | exists (level (fst row))];
      intros other [<-|I%L]; lra. }
  exists low. now intros p c K%Strategy.listed_in%L.
Qed.

Lemma mix who a f b g h : bounded who f -> bounded who g -> 0 <= a -> 0 <= b ->
  (forall m, h m == a * f m + b * g m) -> bounded who h.
Proof.
  intros (S & u & F) (_ & v & G) A B H. split; [exact S|]. exists (fun p => a * u p + b * v p).
  intros p c draw K D. destruct (F p c draw K D) as [P U], (G p c draw K D) as [_ V].
  split; [exact P|].
  rewrite (weighted_linear _ a (fun m => f m + u (to m) - u p) b (fun m => g m + v (to m) - v p));
    [nra | intros m; rewrite H; ring].
Qed.

(* Tests each of the [charges] against the potential in its column. *)
Definition answered (who : player) (charges : list (move -> Q)) known p (c : claim) : bool :=
  let keeps draw column :=
    let level := potential known column in let here := level p in
    let charge := nth column charges (fun _ => 0) in
    Qle_bool (weighted (fun m => charge m + level (to m) - here) draw) 0 in
  forallb (fun draw => proper known draw && forallb (keeps draw) (seq 0 (length charges)))
    (challenges who (rules p) (fst c)).

Definition check (who : player) (charges : list (move -> Q)) : bool :=
  Strategy.closed Keys.key Keys.same (answered who charges) rows &&
  if known start then true else false.

Lemma checked who charges : check who charges = true -> Forall (bounded who) charges.
Proof.
  intros [Stays%Strategy.stays S]%andb_prop. apply Forall_nth. intros column any L.
  rewrite (nth_indep _ any (fun _ => 0) L). split; [now destruct (known start)|].
  exists (potential known column). intros p c draw K%Stays [P H]%(Exact.each K)%andb_prop.
  split; [exact P|]. apply Qle_bool_imp_le, (Exact.each (a := column) H), in_seq. lia.
Qed.

(* Min. *)
Definition excess (ratio : Q) (m : move) : Q := pays m - ratio * takes m.

Lemma bounded_affords ratio : bounded Min (excess ratio) -> affords rules ratio start.
Proof.
  intros (S & level & F). destruct (floor_exists level) as [low L].
  exists (fun p budget => known p <> None /\ level p - low <= budget). split.
  { exists (level start - low). split; [exact S|lra]. }
  intros p budget [N B]. destruct (known p) as [c|] eqn:K; [|easy].
  split; [apply L in K; lra|].
  apply (meets known Min _ (fst c) (fun m => excess ratio m + level (to m) - low) (level p - low)).
  - intros draw [P W]%(F p c _ K). split; [exact P|].
    rewrite (weighted_linear _ 1 (fun m => excess ratio m + level (to m) - level p) 0 pays);
      [lra | intros m; ring].
  - exact B.
  - intros m d rest -> R. split; [easy|]. unfold spend, excess, cost in *. lra.
Qed.

Theorem at_most ratio : check Min [excess ratio] = true -> affords rules ratio start.
Proof. intros H%checked%Forall_inv. now apply bounded_affords. Qed.

(* If what is taken stays bounded too, the ratio does not matter. *)
Theorem minus_infinity ratio :
  check Min [excess ratio; takes; fun m => - takes m] = true ->
  forall other, affords rules other start.
Proof.
  intros H%checked other. rewrite !Forall_cons_iff in H. destruct H as (E & Up & Down & _).
  apply bounded_affords. destruct (Qlt_le_dec other ratio).
  - apply (mix _ 1 _ (ratio - other) _ _ E Up); intros; unfold excess; lra.
  - apply (mix _ 1 _ (other - ratio) _ _ E Down); intros; unfold excess; lra.
Qed.

(* Max. If this charge stays bounded, the budget falls by [gain] a move in the long run. *)
Definition shortfall (gain ratio : Q) (m : move) : Q := gain - excess ratio m.

Lemma bounded_ruins gain ratio :
  0 < gain -> bounded Max (shortfall gain ratio) -> forall budget, ruins rules ratio start budget.
Proof.
  intros G (S & level & F). destruct (floor_exists level) as [low L].
  enough (R : forall n p budget, known p <> None ->
    budget + level p - low <= (inject_Z (Z.of_nat n) - 1) * gain -> ruins rules ratio p budget).
  { intros budget. set (needed := budget + level start - low).
    destruct (Exact.archimedes (needed / gain + 1)) as [n N]. apply (R n _ _ S). fold needed.
    assert (needed == needed / gain * gain) by (field; lra). nra. }
  induction n as [|n IH]; intros p budget N B; (destruct (known p) as [c|] eqn:K; [|easy]).
  - apply overspent. apply L in K. change (inject_Z (Z.of_nat 0)) with 0 in B. lra.
  - rewrite Exact.successor in B. apply later.
    set (spare := low + inject_Z (Z.of_nat n) * gain).
    apply (meets known Max _ (fst c) (fun m => shortfall gain ratio m + level (to m) - spare)
      (level p - spare)).
    + intros draw [P W]%(F p c _ K). split; [exact P|].
      rewrite (weighted_linear _ 1 (fun m => shortfall gain ratio m + level (to m) - level p)
        0 pays); [lra | intros m; ring].
    + unfold spare, cost. lra.
    + intros m d rest D R. apply IH; [now rewrite D|].
      unfold spend, spare, shortfall, excess, cost in *. lra.
Qed.

(* Max loses nothing at [ratio], and gains at [ratio - 1]. So he gains at each ratio between. *)
Definition gains (gain ratio : Q) : list (move -> Q) :=
  [shortfall 0 ratio; shortfall gain (ratio - 1); fun m => - takes m].

Theorem at_least gain ratio : negb (Qle_bool gain 0) && check Max (gains gain ratio) = true ->
  forall less, less < ratio -> forall budget, ruins rules less start budget.
Proof.
  intros [G%Exact.below H%checked]%andb_prop less L. unfold gains in H.
  rewrite !Forall_cons_iff in H. destruct H as (Even & Gains & Down & _).
  destruct (Qlt_le_dec less (ratio - 1)).
  - apply (bounded_ruins gain _ G), (mix _ 1 _ (ratio - 1 - less) _ _ Gains Down);
      intros; unfold shortfall, excess; lra.
  - apply (bounded_ruins ((ratio - less) * gain)); [nra|].
    apply (mix _ (1 - (ratio - less)) _ (ratio - less) _ _ Even Gains);
      intros; unfold shortfall, excess; lra.
Qed.

Theorem infinity gain ratio :
  negb (Qle_bool gain 0) && check Max (gains gain ratio ++ [takes]) = true ->
  forall other budget, ruins rules other start budget.
Proof.
  intros [G%Exact.below H%checked]%andb_prop other. cbn [gains app] in H.
  rewrite !Forall_cons_iff in H. destruct H as (_ & Gains & Down & Up & _).
  apply (bounded_ruins gain _ G). destruct (Qlt_le_dec other (ratio - 1)).
  - apply (mix _ 1 _ (ratio - 1 - other) _ _ Gains Down); intros; unfold shortfall, excess; lra.
  - apply (mix _ 1 _ (other - ratio + 1) _ _ Gains Up); intros; unfold shortfall, excess; lra.
Qed.

End Game.
End Mean.
