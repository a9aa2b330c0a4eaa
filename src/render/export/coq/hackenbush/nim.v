(* A row claims the nim-value of a position. *)
Module Nim.

Theorem outcome p n : nim_value p n -> if n =? 0 then loses p else wins p.
Proof.
  induction 1 as [p [|n] value _ IH Below Missing]; cbn.
  - constructor. intros q Q. specialize (IH q Q). apply (in_map value) in Q.
    now destruct (value q).
  - destruct (proj1 (in_map_iff _ _ _) (Below 0 (Nat.lt_0_succ n))) as (q & Zero & Q).
    apply (by_cutting _ q Q). specialize (IH q Q). now rewrite Zero in IH.
Qed.

Definition key : list edge -> positive :=
  let digits v := Strategy.before (N.succ_pos v) in
  fold_right (fun e rest => digits (fst e) (digits (snd e) rest)) 1%positive.

Definition same : forall p q : list edge, {p = q} + {p <> q}.
Proof. apply list_eq_dec. decide equality; apply N.eq_dec. Defined.

Definition answered (known : list edge -> option nat) (p : list edge) (n : nat) : bool :=
  let found := map known (options p) in
  let occurs k := existsb (fun v => match v with Some v => v =? k | None => false end) found in
  forallb (fun v => match v with Some v => negb (v =? n) | None => false end) found &&
  forallb occurs (seq 0 n).

(* A row of the certificate: the edges that stand, as the bits of a number, and the value. *)
Inductive row := Row (edges : N) (value : nat).

Fixpoint select (bits : N) (edges : list edge) : list edge :=
  match edges with
  | [] => []
  | e :: others => (if N.odd bits then [e] else []) ++ select (N.div2 bits) others
  end.

Definition check (edges : list edge) (rows : list row) (n : nat) : bool :=
  let rows := map (fun '(Row bits v) => (select bits edges, v)) rows in
  match Strategy.proved key same answered rows (standing edges) with
  | Some v => v =? n
  | None => false
  end.

Theorem valued edges rows n : check edges rows n = true -> nim_value (standing edges) n.
Proof.
  unfold check. destruct (Strategy.proved _ _ _ _ _) as [v|] eqn:P; [|easy].
  intros <-%Nat.eqb_eq. revert P. apply (Strategy.ends _ _ _ nim_value). clear.
  intros known p n Known [All Below]%andb_prop.
  assert (Found : forall q, In q (options p) -> exists v, known q = Some v /\ v <> n).
  { intros q Q%(in_map known)%(Exact.each All). destruct (known q) as [v|]; [|easy].
    exists v. now destruct (Nat.eqb_spec v n). }
  apply least_missing with (fun q => match known q with Some v => v | None => 0 end).
  - intros q (v & K & _)%Found. rewrite K. now apply Known.
  - intros k K. assert (I : In k (seq 0 n)) by (apply in_seq; lia).
    apply (Exact.each Below), existsb_exists in I as (v & (q & <- & Q)%in_map_iff & E).
    apply in_map_iff. exists q. destruct (known q); [now apply Nat.eqb_eq in E|easy].
  - intros (q & E & (v & K & N)%Found)%in_map_iff. now rewrite K in E.
Qed.

End Nim.
Import Nim (row(..)).
