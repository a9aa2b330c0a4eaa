(* The weights of Erdős and Selfridge, and of Beck. A set weighs r^-u if Maker lacks u of its
   cells, and 0 once Breaker has one. Breaker always takes the heaviest free cell. *)
Module Weights.
Import Names Invariant.
Section Board.
Variable cells : list string.
Variable sets : list (list string).
Variable r : Q.

Definition factor (s : position) (x : string) : Q :=
  if has (breaker s) x then 0 else if has (maker s) x then 1 else / r.

Fixpoint weight (s : position) (A : list string) : Q :=
  match A with [] => 1 | x :: A => factor s x * weight s A end.

Fixpoint sum (s : position) (family : list (list string)) : Q :=
  match family with [] => 0 | A :: family => Exact.add (weight s A) (sum s family) end.

Definition through (x : string) := filter (fun A => has A x).

Fixpoint distinct (A : list string) : bool :=
  match A with [] => true | x :: A => negb (has A x) && distinct A end.

(* With [c] times the heaviest free cell added, the sets still weigh less than 1. *)
Definition safe (c : Q) (s : position) : Prop :=
  exists w, 0 <= w /\ sum s sets + c * w < 1 /\
    forall x, free cells s x -> sum s (through x sets) <= w.

(* The margin needed before these moves, for the margin [c] after them. *)
Fixpoint margin (queue : list player) (c : Q) : Q :=
  match queue with
  | [] => c
  | Maker :: rest => r - 1 + r * margin rest c
  | Breaker :: rest => let m := margin rest c - 1 in if Qle_bool m 0 then 0 else m
  end.

Definition scale (p : player) : Q := match p with Maker => r | Breaker => 0 end.

Section Proof.
Hypothesis R : 1 <= r.
Hypothesis D : forallb distinct sets = true.

Lemma weight_sign s A : 0 <= weight s A.
Proof.
  assert (0 <= / r) by (apply Qinv_le_0_compat; lra).
  induction A as [|x A IH]; cbn; [lra|]. unfold factor. repeat destruct (has _ _); nra.
Qed.

Lemma weight_take p s x A : free cells s x -> distinct A = true ->
  weight (take p x s) A == (if has A x then scale p else 1) * weight s A.
Proof.
  intros (_ & M & B). induction A as [|y A IH]; cbn [weight has distinct]; [intros; ring|].
  intros [Y E%IH]%andb_prop. rewrite E. unfold factor.
  destruct p; cbn [take maker breaker has scale]; rewrite (String.eqb_sym y x);
    destruct (String.eqb_spec x y) as [<-|]; try ring; destruct (has A x); try discriminate.
  destruct (has_spec (maker s) x), (has_spec (breaker s) x); try tauto. field. lra.
Qed.

Lemma sum_take p s x family : free cells s x -> incl family sets ->
  sum (take p x s) family == sum s family + (scale p - 1) * sum s (through x family).
Proof.
  intros X. induction family as [|A family IH]; cbn [sum through filter]; [intros; ring|].
  intros [I%(Exact.each D) E%IH]%incl_cons_inv. fold (through x family).
  rewrite !Exact.add_eq, E, weight_take by assumption.
  destruct (has A x); cbn [sum]; rewrite ?Exact.add_eq; ring.
Qed.

Lemma sum_part s test family : 0 <= sum s (filter test family) <= sum s family.
Proof.
  induction family as [|A family IH]; cbn [sum filter]; [lra|]. pose proof (weight_sign s A).
  destruct (test A); cbn [sum]; rewrite ?Exact.add_eq; lra.
Qed.

Lemma safe_less c d s : d <= c -> safe c s -> safe d s.
Proof. intros L (w & W & S & F). exists w. repeat split; trivial. nra. Qed.

Lemma safe_maker c s x : free cells s x -> safe (r - 1 + r * c) s -> safe c (take Maker x s).
Proof.
  intros X (w & W & S & F). exists (r * w). repeat split; [nra| |].
  - rewrite sum_take by auto using incl_refl. apply F in X. cbn [scale]. nra.
  - intros y [Y%F _]%free_take. rewrite sum_take by (trivial; apply incl_filter).
    pose proof (sum_part s (fun A => has A x) (through y sets)) as P. fold (through x) in P.
    cbn [scale]. nra.
Qed.

Lemma safe_breaker c s x : 0 <= c -> free cells s x -> safe c s ->
  exists y, free cells s y /\ safe (c + 1) (take Breaker y s).
Proof.
  intros C X%open_free (w & W & S & F).
  destruct (greatest (fun y => sum s (through y sets)) _ _ X) as [y [Y%open_free G]].
  exists y. split; [exact Y|]. exists (sum s (through y sets)). repeat split; [apply sum_part| |].
  - rewrite sum_take by auto using incl_refl. apply F in Y. cbn [scale]. nra.
  - intros z [Z%open_free%G _]%free_take. rewrite sum_take by (trivial; apply incl_filter).
    pose proof (sum_part s (fun A => has A y) (through z sets)) as P. fold (through y) in P.
    cbn [scale]. lra.
Qed.

Lemma safe_unmade c s :
  0 <= c -> safe c s -> (forall x, In x (maker s) -> ~ In x (breaker s)) -> ~ made sets s.
Proof.
  intros C (w & W & S & _) Apart (A & I & M). enough (1 <= sum s sets) by nra.
  assert (E : weight s A == 1).
  { clear I. induction A as [|x A IH]; [reflexivity|]. apply incl_cons_inv in M as [X M%IH].
    cbn. rewrite M. unfold factor. specialize (Apart x X).
    now destruct (has_spec (breaker s) x), (has_spec (maker s) x). }
  clear D S. induction sets as [|B family IH]; [destruct I|]. cbn [sum]. rewrite Exact.add_eq.
  pose proof (weight_sign s B). pose proof (sum_part s (fun _ => true) family).
  destruct I as [->|I%IH]; lra.
Qed.

Lemma clip m : let k := if Qle_bool m 0 then 0 else m in 0 <= k /\ m <= k /\ (k == 0 \/ k == m).
Proof.
  pose proof (Exact.below 0 m) as P. destruct (Qle_bool m 0) eqn:E; cbn; Exact.facts; [lra|].
  specialize (P eq_refl). lra.
Qed.

Lemma margin_le queue c d : 0 <= c <= d -> 0 <= margin queue c <= margin queue d.
Proof.
  intros H. induction queue as [|[] rest IH]; cbn [margin]; [lra|nra|].
  pose proof (clip (margin rest c - 1)). pose proof (clip (margin rest d - 1)). cbn zeta in *. lra.
Qed.

Definition holds (queue : list player) (s : position) : Prop :=
  queue <> [] /\ (forall x, In x (maker s) -> ~ In x (breaker s)) /\
  exists c, 0 <= c /\ margin queue c <= c /\ safe c s.

Lemma holds_next p rest c s x : 0 <= c -> margin (p :: rest) c <= c -> free cells s x ->
  (forall x, In x (maker s) -> ~ In x (breaker s)) ->
  safe (margin rest c) (take p x s) -> holds (rest ++ [p]) (take p x s).
Proof.
  intros C M (_ & X) Apart S. split; [now destruct rest|]. split.
  { intros y. specialize (Apart y). destruct p; cbn; intuition congruence. }
  exists (margin rest c). split; [apply (margin_le rest c c); lra|]. split; [|exact S].
  assert (E : forall d, margin (rest ++ [p]) d = margin rest (margin [p] d)).
  { clear. intros d. induction rest as [|[] rest IH]; cbn [app]; trivial;
      cbn [margin] in *; now rewrite IH. }
  rewrite E. apply margin_le. change (margin [p] (margin rest c)) with (margin (p :: rest) c).
  split; [apply (margin_le _ c c); lra | exact M].
Qed.

Lemma holds_wins queue s : holds queue s -> wins cells sets Breaker queue s.
Proof.
  apply keep; clear queue s.
  - now intros s [].
  - intros queue s (_ & Apart & c & C & _ & S) _. split; [|discriminate].
    intros M. now apply (safe_unmade c) in M.
  - intros rest s x (_ & Apart & c & C & M & S) X.
    destruct (safe_breaker c s x C X S) as [y [Y T]]. exists y. split; [exact Y|].
    apply holds_next with c; trivial. apply safe_less with (c + 1); [|exact T].
    pose proof (clip (margin rest c - 1)). cbn in *. lra.
  - intros [] rest s x P (_ & Apart & c & C & M & S) X; [|easy].
    apply holds_next with c; trivial. apply safe_maker, (safe_less c); trivial.
Qed.

End Proof.

Definition check (queue : list player) (s : position) (c w : Q) : bool :=
  Qle_bool 1 r && forallb distinct sets && negb (Nat.eqb (length queue) 0)
  && forallb (fun x => negb (has (breaker s) x)) (maker s)
  && Qle_bool 0 c && Qle_bool (margin queue c) c && Qle_bool 0 w
  && negb (Qle_bool 1 (sum s sets + c * w))
  && if Qle_bool (sum s sets) w then true
     else forallb (fun x => Qle_bool (sum s (through x sets)) w) (open cells s).

Theorem breaker_wins queue s c w : check queue s c w = true -> wins cells sets Breaker queue s.
Proof.
  intros [H F]%andb_prop. Exact.facts. apply holds_wins; trivial. split; [now destruct queue|].
  split; [intros x; rewrite forallb_forall in *; auto using has_no|].
  exists c. repeat split; trivial. exists w. repeat split; trivial. intros x X%open_free.
  destruct (Qle_bool _ _) eqn:E; [|apply Qle_bool_imp_le, (Exact.each F X)].
  Exact.facts. eapply Qle_trans; [now apply sum_part | exact E].
Qed.

End Board.
End Weights.
