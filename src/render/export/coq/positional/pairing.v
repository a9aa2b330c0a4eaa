(* If each set that Breaker has not met holds a pair, he answers each cell with its partner. *)
Module Pairing.
Import Names Invariant.
Section Board.
Variable cells : list string.
Variable sets : list (list string).
Variable start : position.
Variable pairs : list (string * string).

Definition partner : string -> string :=
  let table := pairs ++ map (fun p => (snd p, fst p)) pairs in fun x => lookup table x x.

Definition paired (x : string) : bool :=
  let y := partner x in
  negb (String.eqb y x) && String.eqb (partner y) x
  && has (open cells start) x && has (open cells start) y.

Definition blocked (A : list string) : bool :=
  if existsb (has (breaker start)) A then true
  else existsb (fun x => if has A (partner x) then paired x else false) A.

Definition check (queue : list player) : bool :=
  rare Maker queue && forallb blocked sets
  && forallb (fun x => negb (has (breaker start) x)) (maker start).

Lemma paired_ok x : paired x = true ->
  partner x <> x /\ partner (partner x) = x /\ free cells start x /\ free cells start (partner x).
Proof.
  intros [[[N E%String.eqb_eq]%andb_prop X%has_yes%open_free]%andb_prop
    Y%has_yes%open_free]%andb_prop.
  now destruct (String.eqb_spec (partner x) x).
Qed.

Lemma paired_partner x : paired x = true -> paired (partner x) = true.
Proof.
  intros H. destruct (paired_ok x H) as (_ & E & _). unfold paired in *. rewrite E in *.
  rewrite String.eqb_refl, (String.eqb_sym x). rewrite !andb_true_iff in *. tauto.
Qed.

(* Each paired cell of Maker's has its partner with Breaker, or [owed] to him. *)
Definition answered (owed : string -> Prop) (s : position) : Prop :=
  forall x, paired x = true -> In x (maker s) -> In (partner x) (breaker s) \/ owed (partner x).

Definition holds (queue : list player) (s : position) : Prop :=
  rare Maker queue = true /\ incl (breaker start) (breaker s) /\
  (forall x, In x (maker s) -> ~ In x (breaker s)) /\
  (answered (fun _ => False) s \/
   hd Maker queue <> Maker /\ exists y, free cells s y /\ answered (eq y) s).

Lemma holds_next p rest s x : holds (p :: rest) s -> free cells s x ->
  let t := take p x s in
  (answered (fun _ => False) t \/
   hd Maker (rest ++ [p]) <> Maker /\ exists y, free cells t y /\ answered (eq y) t) ->
  holds (rest ++ [p]) t.
Proof.
  intros (R & I & Apart & _) (_ & X) t H. repeat split; [now apply rare_next| | |exact H].
  - destruct p; cbn; auto using incl_tl.
  - intros y. specialize (Apart y). destruct p; cbn; intuition congruence.
Qed.

Theorem breaker_wins queue : check queue = true -> wins cells sets Breaker queue start.
Proof.
  intros [[R S]%andb_prop D]%andb_prop. apply (keep cells sets Breaker holds).
  - now intros s [].
  - intros q s (_ & I & Apart & [H|(_ & y & Y & _)]) F; [|now apply F in Y].
    split; [|discriminate]. intros (A & B%(Exact.each S) & M). exfalso. unfold blocked in B.
    destruct (existsb _ A) eqn:E in B.
    + apply existsb_exists in E as (x & X%M & Y%has_yes%I). now apply Apart in X.
    + apply existsb_exists in B as (x & X%M & P).
      destruct (has_spec A (partner x)) as [Y%M%Apart|]; [|easy]. now destruct (H x P X).
  - intros rest s x H X. pose proof H as (_ & _ & _ & [K|(_ & y & Y & K)]);
      [exists x | exists y]; (split; [assumption|]); apply holds_next; trivial;
      left; intros z P Z; specialize (K z P Z); cbn; tauto.
  - intros [] rest s x P H X; [|easy]. pose proof H as (Q & _ & Apart & [K|[[] _]]); [|easy].
    apply holds_next; trivial.
    assert (Settled : (paired x = true -> In (partner x) (breaker s)) ->
      answered (fun _ => False) (take Maker x s)).
    { intros B z Z [<-|M]; cbn; auto. }
    destruct (paired x) eqn:Px; [|left; now apply Settled].
    destruct (has_spec (breaker s) (partner x)); [left; now apply Settled|].
    right. split; [now apply rare_other|]. exists (partner x). split.
    + destruct (paired_ok x Px) as (N & E & _ & C & _). apply free_take. repeat split; auto.
      intros M%K; [|now apply paired_partner]. rewrite E in M. destruct X. tauto.
    + intros z Z [<-|M]; [now right|]. left. now destruct (K z Z M).
  - repeat split; [exact R | apply incl_refl | intros x X; apply has_no, (Exact.each D X) |].
    left. intros x (_ & _ & (_ & M & _) & _)%paired_ok. tauto.
Qed.

End Board.
End Pairing.
