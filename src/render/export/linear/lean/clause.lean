/- A clause holds if its negation tightens the bounds, row after row, until a row cannot be met. -/
namespace Clauses
open Linear Facts Sums Tightening

def over (f : Form) (c : Number) : Terms := (-number c, 0) :: f.map fun | T a i => (number a, i)
def under (f : Form) (c : Number) : Terms := (number c, 0) :: f.map fun | T a i => (-number a, i)

theorem total_sides vs f c : total (point vs) (over f c) = value (point vs) f - number c
    ∧ total (point vs) (under f c) = number c - value (point vs) f := by
  simp only [over, under, total, point_zero]
  induction f with
  | nil => grind [total, value]
  | cons t => cases t; simp only [List.map_cons, total, value]; grind

/-- Forms that a row makes at most 0. -/
def excesses : Row → List Terms
  | AtLeast f c | Above f c => [under f c]
  | AtMost f c | Below f c => [over f c]
  | Equals f c => [under f c, over f c]
  | _ => []

theorem excesses_ok {vs r} (m : meets (point vs) r) : ∀ t ∈ excesses r, total (point vs) t ≤ 0 := by
  cases r <;> simp [excesses, meets, written_eq, total_sides] at m ⊢ <;> grind

def conflict : List Terms → Known → Bool
  | [], _ => false
  | t :: ts, known => tightened t (conflict ts) known

theorem conflict_ok {x} : ∀ {ts known}, conflict ts known → TrueAt x known →
    ¬ ∀ t ∈ ts, total x t ≤ 0
  | t :: _, _, e, h, le =>
    have ⟨_, e, n⟩ := tightened_ok e h (le t (by simp))
    conflict_ok e n (by grind)

/-- Tightens by the newest fact, and then by each of the hints. -/
def Propagate (hints : List Nat) : Refutation where
  refutes known := conflict (((known.next - 1) :: hints).flatMap (excesses <| known.fact ·)) known
  sound e h := conflict_ok e h fun t mem =>
    have ⟨k, _, mem⟩ := List.mem_flatMap.mp mem
    excesses_ok (h.fact k) t mem

/-- Some variable among `ones` is 1, or some among `zeros` is 0. -/
def Clause (ones zeros hints : List Nat) : Refutation → Refutation :=
  Split (ones.map (T (P 1 1)) ++ zeros.map (T (M 1 1))) (-zeros.length) (Propagate hints)

end Clauses
open Clauses (Propagate Clause)
