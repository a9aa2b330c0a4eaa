(* A claim (need, zone) says that Maker, to move, wins if he owns all of the need and Breaker
   nothing of the zone. *)
Module Zone.
Import Names Invariant.

(* An earlier node, counted from 0, as it stands or under a symmetry. *)
Inductive link := Plain (node : N) | Image (node symmetry : N).
Inductive node := Won (set : list string) | Take (x : string) (links : list link).
Definition claim := (list string * list string)%type.

Section Board.
Variable cells : list string.
Variable sets : list (list string).

Definition covers (need zone : list string) (cs : list claim) : Prop :=
  cs <> [] /\ (forall c, In c cs -> incl (fst c) need /\ incl (snd c) zone) /\
  forall y, ~ In y need -> exists c, In c cs /\ ~ In y (snd c).

Inductive good : claim -> Prop :=
| won A need zone : In A sets -> incl A need -> incl A zone -> good (need, zone)
| moved x cs need zone : In x cells -> In x zone -> (forall c, In c cs -> good c) ->
    covers (x :: need) zone cs -> good (need, zone).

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
    + intros d [<-|[]]. apply (won A); auto using incl_refl.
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

(* Symmetries. *)
Definition image (g : string -> string) (c : claim) : claim := (map g (fst c), map g (snd c)).
Definition keeps (g : string -> string) : Prop := forall c, good c -> good (image g c).
Definition mapping (from to : list string) : string -> string :=
  let table := combine from to in fun x => lookup table x x.

Definition symmetry (images : list string) : bool :=
  let g := mapping cells images in let h := mapping images cells in
  forallb (fun x => String.eqb (h (g x)) x && String.eqb (g (h x)) x) (cells ++ images)
  && forallb (fun x => has cells (g x)) cells
  && forallb (fun A => let B := map g A in existsb (forallb (has B)) sets) sets.

Lemma mapping_outside from to x : ~ In x from -> mapping from to x = x.
Proof. intros H. now destruct (lookup_cases (combine from to) x x) as [|I%in_combine_l]. Qed.

Lemma symmetry_keeps images : symmetry images = true -> keeps (mapping cells images).
Proof.
  intros [[V C]%andb_prop S]%andb_prop.
  assert (Inverse : forall x, mapping images cells (mapping cells images x) = x
                           /\ mapping cells images (mapping images cells x) = x).
  { intros x. destruct (has_spec (cells ++ images) x) as [I|I].
    - apply (Exact.each V), andb_prop in I. now rewrite !String.eqb_eq in I.
    - rewrite in_app_iff in I. now rewrite !(mapping_outside _ _ x) by tauto. }
  revert C S Inverse. clear V. generalize (mapping images cells), (mapping cells images).
  intros h g C S Inverse. induction 1 as [A need zone I N Z|x cs need zone X Z _ IH (E & I & Y)].
  - apply (Exact.each S), existsb_exists in I as (B & I & K%has_all).
    apply (won B); eauto using incl_tran, incl_map.
  - apply (moved (g x) (map (image g) cs)); [apply has_yes, (Exact.each C X) | now apply in_map|..].
    + intros d (c & <- & K)%in_map_iff. auto.
    + change (covers (map g (x :: need)) (map g zone) (map (image g) cs)).
      split; [now destruct cs|]. split.
      * intros d (c & <- & []%I)%in_map_iff. split; now apply incl_map.
      * intros y F. destruct (Y (h y)) as (c & K & Miss).
        { intros N%(in_map g). now rewrite (proj2 (Inverse y)) in N. }
        exists (image g c). split; [now apply in_map|].
        intros (z & <- & N)%in_map_iff. now rewrite (proj1 (Inverse z)) in Miss.
Qed.

(* Working out the claims. *)
Definition union (ls : list (list string)) : list string :=
  fold_right (fun l u => filter (fun x => negb (has u x)) l ++ u) [] ls.

Lemma in_union ls l : In l ls -> incl l (union ls).
Proof.
  induction ls as [|k ls IH]; [easy|]. intros I x X.
  change (In x (filter (fun x => negb (has (union ls) x)) k ++ union ls)).
  rewrite in_app_iff, filter_In. destruct I as [->|I]; [|right; now apply IH].
  destruct (has_spec (union ls) x); [now right | now left].
Qed.

Definition join (c : claim) (cs : list claim) : claim :=
  let shared := filter (fun x => forallb (fun d : claim => has (snd d) x) cs) (snd c) in
  (union (shared :: map fst (c :: cs)), union (map snd (c :: cs))).

Lemma join_covers c cs need zone :
  incl (fst (join c cs)) need -> incl (snd (join c cs)) zone -> covers need zone (c :: cs).
Proof.
  unfold join. cbn [fst snd]. intros N Z. split; [easy|]. split.
  - intros d D. split; (eapply incl_tran; [apply in_union|eassumption]); [right|]; now apply in_map.
  - intros y Y. destruct (has_spec (snd c) y); [|exists c; auto using in_eq].
    destruct (find (fun d : claim => negb (has (snd d) y)) cs) as [d|] eqn:F.
    + apply find_some in F as [D M%has_no]. exists d. auto using in_cons.
    + destruct Y. apply N. eapply in_union; [apply in_eq|]. apply filter_In. split; [easy|].
      apply forallb_forall. intros d D%(find_none _ _ F). now apply negb_false_iff.
Qed.

Variable symmetries : list (list string).

Definition follow (known : list claim) : list link -> list claim :=
  flat_map (fun l => match l with
    | Plain n => match nth_error known (N.to_nat n) with Some c => [c] | None => [] end
    | Image n k =>
      match nth_error known (N.to_nat n), nth_error symmetries (N.to_nat k) with
      | Some c, Some images => [image (mapping cells images) c]
      | _, _ => []
      end
    end).

Definition next (known : list claim) (n : node) : list claim :=
  match n with
  | Won A => if existsb (forallb (has A)) sets then known ++ [(A, A)] else []
  | Take x links =>
    match has cells x, follow known links with
    | true, c :: cs =>
      let j := join c cs in known ++ [(remove string_dec x (fst j), union [[x]; snd j])]
    | _, _ => []
    end
  end.

Section Proof.
Hypothesis S : forallb symmetry symmetries = true.

Lemma follow_good known links : Forall good known -> forall c, In c (follow known links) -> good c.
Proof.
  rewrite Forall_forall. intros G c ([n|n k] & _ & I)%in_flat_map;
    destruct (nth_error known _) as [d|] eqn:D; try easy; apply nth_error_In, G in D.
  - now destruct I as [<-|[]].
  - destruct (nth_error _ _) as [g|] eqn:K; [|easy]. destruct I as [<-|[]].
    apply nth_error_In, (Exact.each S), symmetry_keeps in K. auto.
Qed.

Lemma claims_good nodes : forall known,
  Forall good known -> Forall good (fold_left next nodes known).
Proof.
  induction nodes as [|[A|x links] nodes IH]; intros known G; [exact G|..]; apply IH; cbn [next].
  - destruct (existsb _ _) eqn:E; [|easy]. apply existsb_exists in E as (B & I & K%has_all).
    apply Forall_app. eauto using won.
  - pose proof (follow_good known links G) as F.
    destruct (has_spec cells x), (follow known links) as [|c cs]; try easy.
    apply Forall_app. split; [exact G|]. constructor; [|easy].
    apply (moved x (c :: cs)); trivial; [apply (in_union _ [x]); apply in_eq|].
    apply join_covers; [|apply in_union, in_cons, in_eq].
    intros y Y. destruct (string_dec x y); [now left|right; apply in_in_remove; auto].
Qed.

End Proof.

Definition fits (s : position) (c : claim) : bool :=
  forallb (has (maker s)) (fst c) && forallb (fun x => negb (has (breaker s) x)) (snd c).

Definition check (nodes : list node) (roots : list link) (queue : list player) (s : position) :=
  forallb symmetry symmetries && forallb (forallb (has cells)) sets && rare Breaker queue &&
  match follow (fold_left next nodes []) roots with
  | [] => false
  | c :: cs => fits s match hd Breaker queue with Maker => c | Breaker => join c cs end
  end.

Theorem maker_wins nodes roots queue s :
  check nodes roots queue s = true -> wins cells sets Maker queue s.
Proof.
  intros [[[S C]%andb_prop R]%andb_prop H]%andb_prop.
  apply ahead_wins; [intros A I; apply has_all, (Exact.each C I)|]. split; [exact R|].
  pose proof (follow_good S _ roots (claims_good S nodes [] (Forall_nil _))) as G.
  destruct (follow _ _) as [|c cs]; [easy|]. apply andb_prop in H as [M%has_all B].
  pose proof (fun x X => has_no _ x (Exact.each B X)) as Z. destruct (hd Breaker queue).
  - split; [|easy]. exists c. auto using in_eq.
  - enough (K : secure s) by (split; [apply K|auto]).
    eapply covers_secure; [apply join_covers; apply incl_refl|..]; eassumption.
Qed.

End Board.
End Zone.
Import Zone (link(..), node(..)).
