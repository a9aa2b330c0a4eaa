(* Sums of terms, each a rational function of n, times powers of the indices, times such functions
   to the power of n or of an index. They are closed under sums over an index. *)
Module Elements.
Import Ranges Regions.
Import Ratios (ratio, worth, number, times).

(* What may fail is in [option]. [yields o P] says that a result, if there is one, has P. *)
Definition bind {A B} (o : option A) (f : A -> option B) : option B :=
  match o with Some a => f a | None => None end.
Definition yields {A} (o : option A) (P : A -> Prop) : Prop :=
  match o with Some a => P a | None => True end.

Lemma yields_bind {A B} {o : option A} {P} {f : A -> option B} {R} :
  yields o P -> (forall a, P a -> yields (f a) R) -> yields (bind o f) R.
Proof. destruct o; cbn; auto. Qed.

Lemma yields_weaken {A} {o : option A} {P R : A -> Prop} :
  yields o P -> (forall a, P a -> R a) -> yields o R.
Proof. destruct o; cbn; auto. Qed.

(* [step H as pattern] goes past the next [bind], about which H is known. *)
Tactic Notation "step" uconstr(H) "as" simple_intropattern(a) simple_intropattern(A) :=
  refine (yields_bind H _); intros a A.

(* (d, b) is j^d b^j, for an index j. *)
Definition factor : Type := nat * ratio.
Definition no_factor : factor := (O, number 1).

(* The coefficient, the base whose exponent is n, and a factor for each index from the inside. *)
Record monomial := Monomial { coefficient : ratio; growth : ratio; factors : list factor }.
Definition element := list monomial.

Definition same_factor (a b : factor) : bool :=
  if (fst a =? fst b)%nat then Ratios.same (snd a) (snd b) else false.

Fixpoint same_factors (a b : list factor) : bool :=
  match a with
  | [] => forallb (same_factor no_factor) b
  | f :: a => if same_factor f (hd no_factor b) then same_factors a (tl b) else false
  end.

Fixpoint merged (a b : list factor) : list factor :=
  match a with
  | [] => b
  | (d, base) :: a =>
    let (e, other) := hd no_factor b in ((d + e)%nat, times base other) :: merged a (tl b)
  end.

Definition unless_zero (m : monomial) (e : element) : element :=
  if Ratios.is_zero (coefficient m) then e else m :: e.

Fixpoint insert (m : monomial) (e : element) : element :=
  match e with
  | [] => unless_zero m []
  | k :: rest =>
    if same_factors (factors m) (factors k) && Ratios.same (growth m) (growth k)
    then unless_zero
      (Monomial (Ratios.plus (coefficient m) (coefficient k)) (growth m) (factors m)) rest
    else k :: insert m rest
  end.

Definition plus (a b : element) : element := fold_right insert b a.

Definition joined (a b : monomial) : monomial :=
  Monomial (times (coefficient a) (coefficient b)) (times (growth a) (growth b))
    (merged (factors a) (factors b)).

Definition product (a b : element) : element :=
  fold_right (fun m sum => plus (map (joined m) b) sum) [] a.

Definition of_ratio (r : ratio) : element := unless_zero (Monomial r (number 1) []) [].
Definition of_number (c : Q) : element := of_ratio (number c).
Definition less (a b : element) : element := plus a (product (of_number (-1)) b).

(* The element inside one more loop. *)
Definition deeper : element -> element :=
  map (fun m => Monomial (coefficient m) (growth m) (no_factor :: factors m)).

Fixpoint of_slopes (slopes : list Z) : element :=
  match slopes with
  | [] => []
  | s :: slopes =>
    unless_zero (Monomial (number s) (number 1) [(1%nat, number 1)]) (deeper (of_slopes slopes))
  end.

Fixpoint repeated (e : element) (count : nat) : element :=
  match count with O => of_number 1 | S count => product e (repeated e count) end.

(* b to the power z, given its inverse. *)
Definition raised (b inverse : ratio) (z : Z) : ratio :=
  Nat.iter (Z.abs_nat z) (times (if (z <? 0)%Z then inverse else b)) (number 1).

Definition exponential (b : ratio) (a : affine) : option element :=
  bind (Ratios.inverse b) (fun inverse =>
    let to := raised b inverse in
    Some [Monomial (to (offset a)) (to (rate a)) (map (fun s => (O, to s)) (slopes a))]).

Fixpoint inverse_factors (all : list factor) : option (list factor) :=
  match all with
  | [] => Some []
  | (O, b) :: rest =>
    bind (Ratios.inverse b) (fun b =>
      bind (inverse_factors rest) (fun rest => Some ((O, b) :: rest)))
  | _ => None
  end.

Definition inverse (e : element) : option element :=
  match e with
  | [Monomial c g all] =>
    bind (Ratios.inverse c) (fun c => bind (Ratios.inverse g) (fun g =>
    bind (inverse_factors all) (fun all => Some [Monomial c g all])))
  | _ => None
  end.

Definition power (e : element) (a : affine) : option element :=
  if is_fixed a then
    bind (if (offset a <? 0)%Z then inverse e else Some e)
      (fun e => Some (repeated e (Z.abs_nat (offset a))))
  else
    match e with
    | [Monomial b g all] =>
      if Ratios.is_one g && same_factors [] all then exponential b a else None
    | _ => None
    end.

(* The factor of the innermost index, and the monomial without it. *)
Definition inner (m : monomial) : factor := hd no_factor (factors m).
Definition outside (m : monomial) : monomial :=
  Monomial (coefficient m) (growth m) (tl (factors m)).

(* Rational functions are written in n - first. *)
Section From.
Variable first : Z.

Definition of_affine (a : affine) : element :=
  plus (of_ratio (Ratios.whole [inject_Z (offset a + rate a * first); inject_Z (rate a)]))
    (of_slopes (slopes a)).

(* The element with v for its innermost index. *)
Fixpoint substituted (v : affine) (e : element) : option element :=
  match e with
  | [] => Some []
  | m :: e =>
    bind (exponential (snd (inner m)) v) (fun p => bind (substituted v e) (fun rest =>
    Some (plus (product [outside m] (product p (repeated (of_affine v) (fst (inner m))))) rest)))
  end.

(* The element at the next value of its innermost index. *)
Definition advanced (e : element) : option element :=
  substituted (shifted 1 innermost)
    (map (fun m => Monomial (coefficient m) (growth m) (inner m :: no_factor :: tl (factors m))) e).

(* A monomial whose differences have the same term of the highest degree as e. It is only a
   guess. *)
Definition guess (e : element) : option monomial :=
  let higher m k := if (fst (inner k) <? fst (inner m))%nat then m else k in
  bind (hd_error e) (fun m =>
    let m := fold_right higher m e in
    let (d, b) := inner m in
    let (divisor, d) :=
      if Ratios.is_one b then (number (Z.of_nat (S d)), S d)
        else (Ratios.plus b (number (-1)), d) in
    bind (Ratios.inverse divisor) (fun inverse =>
    Some (Monomial (times (coefficient m) inverse) (growth m) ((d, b) :: tl (factors m))))).

(* An F such that F (j + 1) - F j is e, where j is the innermost index. *)
Fixpoint antidifference (fuel : nat) (e : element) : option element :=
  match e, fuel with
  | [], _ => Some []
  | _, O => None
  | _, S fuel =>
    bind (guess e) (fun m => bind (advanced [m]) (fun next =>
    bind (antidifference fuel (less (insert m e) next)) (fun F => Some (insert m F))))
  end.

Variable n : Z.
Let t : Q := (n - first)%Z.

Definition factor_at (j : Z) (f : factor) : Q := j ^ Z.of_nat (fst f) * worth t (snd f) ^ j.

Fixpoint factors_at (spot : list Z) (all : list factor) : Q :=
  match all with [] => 1 | f :: all => factor_at (hd 0%Z spot) f * factors_at (tl spot) all end.

Definition monomial_at (spot : list Z) (m : monomial) : Q :=
  worth t (coefficient m) * worth t (growth m) ^ n * factors_at spot (factors m).

Fixpoint amount (spot : list Z) (e : element) : Q :=
  match e with [] => 0 | m :: e => monomial_at spot m + amount spot e end.

Hypothesis from_first : (first <= n)%Z.

Lemma T : 0 <= t.
Proof. unfold t. rewrite <- (Zle_Qle 0). lia. Qed.

Lemma power_succ b d : b ^ Z.of_nat (S d) == b * b ^ Z.of_nat d.
Proof. rewrite Nat2Z.inj_succ, <- Z.add_1_l, Qpower.Qpower_plus' by lia. reflexivity. Qed.

Lemma power_add b d e : b ^ Z.of_nat (d + e) == b ^ Z.of_nat d * b ^ Z.of_nat e.
Proof.
  induction d as [|d IH]; [cbn [Nat.add Z.of_nat Qpower]; ring|]. cbn [Nat.add].
  rewrite !power_succ, IH. ring.
Qed.

Lemma power_abs b z : b ^ z == (if (z <? 0)%Z then / b else b) ^ Z.of_nat (Z.abs_nat z).
Proof.
  rewrite Zabs2Nat.id_abs. destruct z; try reflexivity.
  cbn [Z.ltb Z.compare Z.abs]. now rewrite Qpower.Qinv_power.
Qed.

Ltac simplify :=
  cbn [coefficient growth factors fst snd amount factors_at hd tl];
  rewrite ?(Ratios.worth_times t T), ?(Ratios.worth_plus t T), ?Ratios.worth_number,
    ?Qpower.Qmult_power, ?Qpower.Qpower_1.

Lemma no_factor_at j : factor_at j no_factor == 1.
Proof. unfold factor_at, no_factor. simplify. reflexivity. Qed.

Lemma factors_step spot all :
  factors_at spot all == factor_at (hd 0%Z spot) (hd no_factor all) * factors_at (tl spot) (tl all).
Proof. destruct all; [|reflexivity]. cbn [hd tl factors_at]. now rewrite no_factor_at. Qed.

Lemma monomial_step j spot m :
  monomial_at (j :: spot) m == factor_at j (inner m) * monomial_at spot (outside m).
Proof. unfold monomial_at, inner, outside. rewrite factors_step. simplify. ring. Qed.

Lemma same_factor_ok j a b : same_factor a b = true -> factor_at j a == factor_at j b.
Proof.
  unfold same_factor, factor_at. destruct (Nat.eqb_spec (fst a) (fst b)) as [->|]; [|easy].
  now intros ->%(Ratios.same_ok t T).
Qed.

Lemma same_factors_ok a : forall b, same_factors a b = true ->
  forall spot, factors_at spot a == factors_at spot b.
Proof.
  induction a as [|f a IH]; cbn [same_factors factors_at]; intros b.
  - induction b as [|g b IH]; [easy|]. intros [G B]%andb_prop spot.
    cbn [factors_at]. now rewrite <- (IH B), <- (same_factor_ok _ _ _ G), no_factor_at.
  - destruct (same_factor _ _) eqn:F; [|easy]. intros S spot.
    now rewrite (factors_step _ b), (same_factor_ok _ _ _ F), (IH _ S).
Qed.

Lemma merged_at a :
  forall b spot, factors_at spot (merged a b) == factors_at spot a * factors_at spot b.
Proof.
  induction a as [|[d base] a IH]; intros b spot; cbn [merged factors_at]; [ring|].
  rewrite (factors_step _ b). destruct (hd no_factor b) as [e other]. cbn [factors_at].
  rewrite IH. unfold factor_at. simplify. rewrite power_add. ring.
Qed.

Lemma amount_unless_zero spot m e :
  amount spot (unless_zero m e) == monomial_at spot m + amount spot e.
Proof.
  unfold unless_zero. destruct (Ratios.is_zero _) eqn:Zero; [|easy].
  unfold monomial_at. rewrite (Ratios.is_zero_ok _ _ Zero). ring.
Qed.

Lemma amount_insert spot m e : amount spot (insert m e) == monomial_at spot m + amount spot e.
Proof.
  induction e as [|k e IH]; cbn [insert]; [apply amount_unless_zero|].
  destruct (_ && _) eqn:S; cbn [amount]; [|rewrite IH; ring].
  apply andb_prop in S as [F G%(Ratios.same_ok t T)]. rewrite amount_unless_zero.
  unfold monomial_at. simplify. rewrite G, (same_factors_ok _ _ F). ring.
Qed.

Lemma amount_plus spot a b : amount spot (plus a b) == amount spot a + amount spot b.
Proof.
  unfold plus. induction a as [|m a IH]; cbn [fold_right amount]; rewrite ?amount_insert, ?IH; ring.
Qed.

Lemma amount_product spot a b : amount spot (product a b) == amount spot a * amount spot b.
Proof.
  unfold product. induction a as [|m a IH]; cbn [fold_right amount]; [ring|].
  rewrite amount_plus, IH. clear IH.
  enough (amount spot (map (joined m) b) == monomial_at spot m * amount spot b) by lra.
  induction b as [|k b IH]; cbn [map amount]; [ring|].
  rewrite IH. unfold monomial_at, joined. simplify. rewrite merged_at. ring.
Qed.

Lemma amount_ratio spot r : amount spot (of_ratio r) == worth t r.
Proof. unfold of_ratio. rewrite amount_unless_zero. unfold monomial_at. simplify. ring. Qed.

Lemma amount_number spot c : amount spot (of_number c) == c.
Proof. unfold of_number. now rewrite amount_ratio, Ratios.worth_number. Qed.

Lemma amount_less spot a b : amount spot (less a b) == amount spot a - amount spot b.
Proof. unfold less. rewrite amount_plus, amount_product, amount_number. ring. Qed.

Lemma amount_deeper spot e : amount spot (deeper e) == amount (tl spot) e.
Proof.
  unfold deeper. induction e as [|m e IH]; [easy|]. cbn [map amount]. rewrite IH.
  unfold monomial_at. simplify. rewrite no_factor_at. ring.
Qed.

Lemma amount_affine spot a : amount spot (of_affine a) == height n spot a.
Proof.
  assert (S : forall all spot, amount spot (of_slopes all) == dot all spot).
  { induction all as [|s all IH]; intros loops; [easy|]. cbn [of_slopes dot].
    rewrite amount_unless_zero, amount_deeper, IH, inject_Z_plus, inject_Z_mult.
    unfold monomial_at. simplify. unfold factor_at. simplify. cbn [Z.of_nat Pos.of_succ_nat].
    rewrite Qpower.Qpower_1_r. ring. }
  unfold of_affine, height. rewrite amount_plus, amount_ratio, Ratios.worth_whole, S.
  cbn [Ratios.horner fold_right]. unfold t, Z.sub.
  rewrite !inject_Z_plus, !inject_Z_mult, inject_Z_opp. ring.
Qed.

Lemma amount_repeated spot e count :
  amount spot (repeated e count) == amount spot e ^ Z.of_nat count.
Proof.
  induction count as [|count IH]; [apply amount_number|].
  cbn [repeated]. now rewrite amount_product, IH, power_succ.
Qed.

Lemma ratio_inverse_ok r :
  yields (Ratios.inverse r) (fun s => ~ worth t r == 0 /\ worth t s == / worth t r).
Proof. destruct (Ratios.inverse r) eqn:I; [exact (Ratios.inverse_ok t T _ _ I) | easy]. Qed.

Lemma exponential_ok b a :
  yields (exponential b a) (fun e => forall spot, amount spot e == worth t b ^ height n spot a).
Proof.
  step (ratio_inverse_ok b) as inverse [B I]. intros spot.
  assert (R : forall z, worth t (raised b inverse z) == worth t b ^ z).
  { intros z. rewrite power_abs. unfold raised. induction (Z.abs_nat z) as [|count IH].
    - apply Ratios.worth_number.
    - rewrite power_succ, <- IH. cbn [Nat.iter nat_rect]. simplify.
      destruct (z <? 0)%Z; now rewrite ?I. }
  assert (F : forall all spot, factors_at spot (map (fun s => (O, raised b inverse s)) all)
    == worth t b ^ dot all spot).
  { induction all as [|s all IH]; intros loops; [easy|]. cbn [map factors_at dot].
    unfold factor_at. simplify. rewrite IH, R, Qpower.Qpower_plus, Qpower.Qpower_mult by exact B.
    cbn [Z.of_nat Qpower]. ring. }
  cbn [amount]. unfold monomial_at, height. simplify.
  rewrite F, !R, !Qpower.Qpower_plus, Qpower.Qpower_mult by exact B. ring.
Qed.

Lemma inverse_ok e : yields (inverse e) (fun i => forall spot, amount spot i == / amount spot e).
Proof.
  assert (F : forall all, yields (inverse_factors all)
    (fun i => forall spot, factors_at spot i == / factors_at spot all)).
  { induction all as [|[[|d] b] all IH]; try easy. cbn [inverse_factors].
    step (ratio_inverse_ok b) as b' [_ B]. step IH as rest R. intros spot.
    cbn [factors_at]. unfold factor_at. cbn [fst snd Z.of_nat].
    now rewrite R, B, Qpower.Qinv_power, !Qinv_mult_distr. }
  destruct e as [|[c g all] []]; try easy. cbn [inverse].
  step (ratio_inverse_ok c) as c' [_ C]. step (ratio_inverse_ok g) as g' [_ G].
  step (F all) as all' A. intros spot. cbn [amount]. unfold monomial_at. simplify.
  now rewrite !Qplus_0_r, C, G, A, Qpower.Qinv_power, !Qinv_mult_distr.
Qed.

Lemma power_ok e a :
  yields (power e a) (fun p => forall spot, amount spot p == amount spot e ^ height n spot a).
Proof.
  unfold power. destruct (is_fixed a) eqn:F.
  - assert (B : yields (if (offset a <? 0)%Z then inverse e else Some e) (fun b => forall spot,
      amount spot b == if (offset a <? 0)%Z then / amount spot e else amount spot e))
      by (destruct (offset a <? 0)%Z; [apply inverse_ok | easy]).
    step B as b E. intros spot.
    now rewrite (is_fixed_ok _ _ _ F), (power_abs (amount spot e)), amount_repeated, E.
  - destruct e as [|[b g all] []]; try easy. destruct (_ && _) eqn:Plain; [|easy].
    apply andb_prop in Plain as [G%(Ratios.is_one_ok t T) A].
    apply (yields_weaken (exponential_ok b a)). intros p P spot. rewrite P.
    apply Qpower_comp; [|easy]. cbn [amount]. unfold monomial_at. simplify.
    rewrite G, <- (same_factors_ok _ _ A). simplify. ring.
Qed.

Lemma substituted_ok v e :
  yields (substituted v e) (fun s =>
    forall spot, amount spot s == amount (height n spot v :: spot) e).
Proof.
  induction e as [|m e IH]; [easy|]. cbn [substituted].
  step (exponential_ok _ v) as p P. step IH as rest R. intros spot.
  rewrite amount_plus, !amount_product, amount_repeated, amount_affine, P, R.
  cbn [amount]. rewrite monomial_step. unfold factor_at. ring.
Qed.

Lemma advanced_ok e :
  yields (advanced e) (fun s =>
    forall j spot, amount (j :: spot) s == amount ((j + 1)%Z :: spot) e).
Proof.
  apply (yields_weaken (substituted_ok _ _)). intros s S j spot. rewrite S. clear s S.
  replace (height _ _ _) with (j + 1)%Z by (heights; lia).
  induction e as [|m e IH]; [easy|]. cbn [map amount]. rewrite IH, (monomial_step _ spot).
  unfold monomial_at, outside. simplify. rewrite no_factor_at. ring.
Qed.

Theorem antidifference_sound fuel : forall e, yields (antidifference fuel e) (fun F =>
  forall j spot, amount ((j + 1)%Z :: spot) F - amount (j :: spot) F == amount (j :: spot) e).
Proof.
  induction fuel as [|fuel IH]; intros [|k e]; try easy. cbn [antidifference].
  destruct (guess _) as [m|]; [|easy]. cbn [bind].
  step (advanced_ok [m]) as next N. step (IH _) as F E. intros j spot.
  specialize (E j spot). rewrite amount_less, N in E. rewrite !amount_insert in *.
  cbn [amount] in *. lra.
Qed.

End From.
End Elements.
