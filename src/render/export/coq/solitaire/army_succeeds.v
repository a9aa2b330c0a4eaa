Module Succeeds.
Import Cells.

Theorem by_jumps level men jumps n :
  distinct men && forallb (fun c => snd c <=? 0) men && (length men =? n)%nat &&
  Replay.check (fun _ => true) jumps men (fun later => has later (0, level)) = true ->
  exists men, army men /\ length men = n /\ reaches level men.
Proof.
  intros [[[D%distinct_spec Low]%andb_prop N%Nat.eqb_eq]%andb_prop R]%andb_prop.
  apply (Replay.leads (fun _ => True)) in R as (later & L & T%has_yes); [|easy].
  exists men. repeat split; trivial; [|now exists later].
  intros c C%(Exact.each Low). now apply Z.leb_le.
Qed.

End Succeeds.
