# Which drugs are used against what, and what they bring on. The texts are no medical advice.
types:
  Drug: {examples: [aspirin, ibuprofen, penicillin]}
  Disease: {examples: [migraine, fever, pneumonia]}

TREATS:
  description: The drug is used against the disease.
  subject: Drug
  object: Disease
  examples:
    - "[Aspirin] is used to relieve {migraine}."
    - "Doctors treat {gout} with [colchicine]."
    - "[Metformin] is a medication for {diabetes}."
    - "Severe {malaria} can be cured with [quinine]."
    - "[Salbutamol] is effective against {asthma}."
  counterexamples:
    - "[Codeine] causes {constipation}."

CAUSES:
  description: The drug causes the disease.
  subject: Drug
  object: Disease
  examples:
    - "[Codeine] causes {constipation}."
    - "{Nausea} is a side effect of [morphine]."
    - "[Warfarin] can lead to {bleeding} in some patients."
    - "The {rash} was triggered by [penicillin]."
    - "[Prednisone] raises the risk of {osteoporosis}."
  counterexamples:
    - "Doctors treat {gout} with [colchicine]."
