/- If a form is at most 0, no term can exceed its own least value by more than the form's least
value leaves room for. That bounds each variable, and the bound of an integer is rounded. -/
namespace Tightening
open Linear Facts Sums

/-- `m` is the least value of the whole form, by the bounds in `known`. -/
def byTerm (known : Known) (m : Rat) (narrowed : Known) : Rat × Nat → Known
  | (c, i) =>
    match known.isWhole i, known.limit (0 < c) i with
    | true, some e =>
      if 0 < c then narrow false i ((c * e - m) / c).floor narrowed
      else if c < 0 then narrow true i ((c * e - m) / c).ceil narrowed
      else narrowed
    | _, _ => narrowed

theorem room {x known i} {c e : Rat} (h : TrueAt x known) (l : known.limit (0 < c) i = some e) t :
    (c, i) ∈ t → ∀ m, least known t = some m → m + c * (x i - e) ≤ total x t := by
  fun_induction least known t with
  | case2 d j t e' rest =>
    have := least_term (e := e') h ‹_›
    have := least_ok h t rest ‹_›
    grind [total]
  | _ => grind

theorem byTerm_ok {x known t m narrowed term} (h : TrueAt x known) (le : total x t ≤ 0)
    (l : least known t = some m) (mem : term ∈ t) (n : TrueAt x narrowed) :
    TrueAt x (byTerm known m narrowed term) := by
  obtain ⟨c, i⟩ := term
  simp only [byTerm]
  split
  next e w he =>
    have := room h he t mem m l
    obtain ⟨z, hz⟩ := h.whole w
    have d := @divided c (c * e - m) (x i) false (by simp [keeps]; grind)
    simp only [keeps, hz, Bool.not_false, cond_true, cond_false, decide_eq_true_eq] at d
    split
    · refine narrow_ok n (decide_eq_true ?_)
      exact hz ▸ Rat.intCast_le_intCast.mpr (Rat.le_floor_iff.mpr (d.1 ‹_›))
    split
    · refine narrow_ok n (decide_eq_true ?_)
      exact hz ▸ Rat.intCast_le_intCast.mpr (Rat.ceil_le_iff.mpr (d.2 ‹_›))
    exact n
  next => exact n

/-- Whether the form cannot be at most 0, or `next` accepts what is known if it is. -/
def tightened (t : Terms) (next : Known → Bool) (known : Known) : Bool :=
  match least known t with
  | some m => 0 < m || next (t.foldl (byTerm known m) known)
  | none => next known

theorem tightened_ok {x t next known} (e : tightened t next known) (h : TrueAt x known)
    (le : total x t ≤ 0) : ∃ narrowed, next narrowed ∧ TrueAt x narrowed := by
  unfold tightened at e
  split at e
  next m l =>
    have := least_ok h _ _ l
    exact ⟨t.foldl (byTerm known m) known, by grind,
      List.foldlRecOn t _ h fun _ n _ mem => byTerm_ok h le l mem n⟩
  next => exact ⟨_, e, h⟩

def Tighten (uses : List Multiple) (rest : Refutation) : Refutation where
  refutes known := tightened (added known uses).1 rest.refutes known
  sound e h :=
    have ⟨_, e, n⟩ := tightened_ok e h (added_ok h uses).1
    rest.sound e n

end Tightening
open Tightening (Tighten)
