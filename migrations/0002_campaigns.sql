-- Format 1 kept four kinds of state in a condition's note, and knew one injury by its name.
UPDATE characters SET doc = json_set(
    doc,
    '$.format', 2,
    '$.conditions', (
        SELECT json_group_array(json_patch(value, json_object(
            'limbs', CASE WHEN name = 'bound' AND instr(note, 'legs') THEN
                iif(instr(note, 'hands'), 'hands and legs', 'legs') END,
            'grip', CASE WHEN name IN ('grappled', 'restrained')
                AND note IN ('rear', 'neck', 'arm', 'leg') THEN note END,
            'tactic', CASE WHEN name = 'unimpressed' THEN nullif(note, '') END,
            'location', CASE WHEN name = 'aiming' THEN (
                SELECT place.key + 1 FROM json_each(json_array(
                    'left foot', 'right foot', 'left leg', 'right leg', 'left hand', 'right hand',
                    'left shoulder & arm', 'right shoulder & arm', 'lower torso', 'upper torso',
                    'neck', 'head')) AS place
                WHERE place.value = lower(note)) END)))
        FROM (
            SELECT value, json_extract(value, '$.name') AS name, json_extract(value, '$.note') AS note
            FROM json_each(doc, '$.conditions'))),
    '$.injuries', (
        SELECT json_group_array(json_set(
            value, '$.breath', iif(json_extract(value, '$.name') = 'Reduced Lung Capacity', 50, 100)))
        FROM json_each(doc, '$.injuries')))
WHERE json_valid(doc);
