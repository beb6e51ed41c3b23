stop_words: >
  vem vems vad vilken vilket vilka när var varför hur är har hade en ett den det de av till i på om
  för från med och
