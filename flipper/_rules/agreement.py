"""Makes verbs agree with a subject that has changed between he or she and they."""


def agreement_questions(sentence):
    return ()
