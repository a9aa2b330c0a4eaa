(* The zone rule on a finite board. *)
Module Threats.
Import Names Invariant Zone.
Section Board.
Variable cells : list string.
Variable sets : list (list string).

Notation good := (good (fun x => In x cells) (fun A => In A sets)).
Notation keeps := (keeps (fun x => In x cells) (fun A => In A sets)).

Definition ahead (s : position) : Prop :=
  exists c, good c /\ incl (fst c) (maker s) /\ forall x, In x (snd c) -> ~ In x (breaker s).

Definition secure (s : position) : Prop :=
  ahead s /\ forall y, ~ In y (maker s) -> ahead (take Breaker y s).

Lemma covers_secure need zone cs s : covers need zone cs -> (forall c, In c cs -> good c) ->
  incl need (maker s) -> (forall x, In x zone -> ~ In x (breaker s)) -> secure s.
Proof.
  intros (E & I & Y) G M B. split.
  - destruct cs as [|c cs]; [easy|]. destruct (I c (in_eq _ _)) as [N Z].
    exists c. repeat split; eauto using in_eq, incl_tran.
  - intros y F. destruct (Y y) as (c & C & Miss); [auto|]. destruct (I c C) as [N Z].
    exists c. repeat split; cbn; eauto using incl_tran. intros x X [<-|K]; [easy|].
    now apply Z, B in X.
Qed.

Lemma good_set c : good c -> exists A, In A sets /\ incl A (snd c).
Proof.
  induction 1 as [|x [|c cs] need zone _ _ _ IH (E & I & _)]; [eauto|easy|].
  destruct (IH c (in_eq _ _)) as (A & S & Z), (I c (in_eq _ _)). eauto using incl_tran.
Qed.

Lemma ahead_move s f : ahead s -> free cells s f ->
  exists x, free cells s x /\ secure (take Maker x s).
Proof.
  intros (c & [A need zone S N Z|x cs need zone C X G K] & M & B) F; cbn in M, B.
  - exists f. split; [exact F|]. apply (covers_secure A A [(A, A)]); cbn; auto.
    + repeat split; [easy | destruct H as [<-|[]]; apply incl_refl.. |].
      intros y Y. exists (A, A). auto using in_eq.
    + intros d [<-|[]]. apply (won _ _ A); auto using incl_refl.
    + eauto using incl_tl, incl_tran.
  - destruct (has_spec (maker s) x); [exists f | exists x]; (split; [unfold free in *; auto|]);
      apply (covers_secure _ _ _ _ K G); trivial; intros y [<-|Y]; cbn; auto.
Qed.

Lemma ahead_wins queue s : (forall A, In A sets -> incl A cells) ->
  rare Breaker queue = true /\ ahead s /\ (hd Breaker queue = Breaker -> secure s) ->
  wins cells sets Maker queue s.
Proof.
  intros C. revert queue s. apply keep.
  - now intros s [].
  - intros queue s (_ & (c & (A & S & Z)%good_set & _ & B) & _) F. split; [easy|]. intros _.
    exists A. split; [exact S|]. intros x X. apply (full_board cells); auto. now apply (C A).
  - intros rest s f (R & H & _) F. destruct (ahead_move s f H F) as (x & X & K).
    exists x. auto using rare_next, (proj1 K).
  - intros [] rest s y P (R & _ & K) (_ & Y & _); [easy|].
    split; [now apply rare_next|]. split; [now apply K|]. intros E. now apply rare_other in R.
Qed.

(* A symmetry is given by the images of the cells. *)
Definition symmetry (images : list string) : bool :=
  let g := mapping cells images in let h := mapping images cells in
  forallb (fun x => String.eqb (h (g x)) x && String.eqb (g (h x)) x) (cells ++ images)
  && forallb (fun x => has cells (g x)) cells
  && forallb (fun A => let B := map g A in existsb (forallb (has B)) sets) sets.

Lemma mapping_outside from to x : ~ In x from -> mapping from to x = x.
Proof. intros H. now destruct (lookup_cases (combine from to) x x) as [|I%in_combine_l]. Qed.

Lemma symmetry_keeps images : symmetry images = true -> keeps (mapping cells images).
Proof.
  intros [[V C]%andb_prop S]%andb_prop. apply bijection_keeps with (mapping images cells).
  - intros x. destruct (has_spec (cells ++ images) x) as [I|I].
    + apply (Exact.each V), andb_prop in I. now rewrite !String.eqb_eq in I.
    + rewrite in_app_iff in I. now rewrite !(mapping_outside _ _ x) by tauto.
  - intros x X. apply has_yes, (Exact.each C X).
  - intros A (B & I & K%has_all)%(Exact.each S)%existsb_exists. eauto.
Qed.

Variable symmetries : list (list string).

Definition fits (s : position) (c : @claim string) : bool :=
  forallb (has (maker s)) (fst c) && forallb (fun x => negb (has (breaker s) x)) (snd c).

Definition opening : list node -> list link -> list claim :=
  claims has (has cells) (fun A => existsb (forallb (has A)) sets) (map (mapping cells) symmetries).

Definition check (nodes : list node) (roots : list link) (queue : list player) (s : position) :=
  forallb symmetry symmetries && forallb (forallb (has cells)) sets && rare Breaker queue &&
  match opening nodes roots with
  | [] => false
  | c :: cs => fits s match hd Breaker queue with Maker => c | Breaker => join has c cs end
  end.

Theorem maker_wins nodes roots queue s :
  check nodes roots queue s = true -> wins cells sets Maker queue s.
Proof.
  intros [[[S C]%andb_prop R]%andb_prop H]%andb_prop.
  apply ahead_wins; [intros A I; apply has_all, (Exact.each C I)|]. split; [exact R|].
  assert (G : forall c, In c (opening nodes roots) -> good c).
  { apply (claims_good _ _ _ has_spec); [apply has_yes| |].
    - intros A (B & I & K%has_all)%existsb_exists. eauto.
    - intros g (images & <- & I)%in_map_iff. apply symmetry_keeps, (Exact.each S I). }
  destruct (opening _ _) as [|c cs]; [easy|]. apply andb_prop in H as [M%has_all B].
  pose proof (fun x X => has_no _ x (Exact.each B X)) as Z. destruct (hd Breaker queue).
  - split; [|easy]. exists c. auto using in_eq.
  - enough (K : secure s) by (split; [apply K|auto]).
    eapply covers_secure; [apply (join_covers _ has_spec); apply incl_refl|..]; eassumption.
Qed.

End Board.
End Threats.
